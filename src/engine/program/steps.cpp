#include "engine/program/steps.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/clock.hpp"
#include "base/exceptions.hpp"
#include "base/generator.hpp"
#include "engine/program/attempt.hpp"
#include "engine/program/engine.hpp"
#include "engine/program/guards.hpp"
#include "engine/program/subtree_arguments.hpp"
#include "engine/program/tracer.hpp"
#include "engine/program/watch.hpp"

namespace graft::detail::steps {

namespace {

Position position_of(const Instruction& instruction, const Execution& run) {
    return static_cast<Position>(&instruction - run.program->code.data());
}

/// Returns nothing unless the routine that this tick has broken made the call already.
std::optional<Status> known_result(Position position, Execution& run) {
    return run.catch_up != nullptr ? run.catch_up->result_of(position) : std::nullopt;
}

void add_to_routine(RoutineCall call, Execution& run) {
    if (run.calls.count < run.calls.calls.size()) {
        run.calls.calls[run.calls.count++] = call;
        run.calls.has_leaves = run.calls.has_leaves || !call.is_service();
    } else {
        run.stays_awake = true;
    }
}

/// Ticks the node's own hooks. If they finish, `on_finish` is called before the run is ended.
template <class OnFinish>
Status run_body(Execution& run, const Instruction& instruction, TickFunction body, bool starting,
                const OnFinish& on_finish) {
    Status status = Status::Failure;
    GRAFT_TRY {
        status = body(instruction, run, starting);
    }
    GRAFT_CATCH(...) {
        on_finish();
        recover(run, instruction);
        return Status::Failure;
    }
    if (status != Status::Running) {
        on_finish();
        if (instruction.needs_ending) {
            end_run(run, instruction, Ending{status});
        }
    }
    return status;
}

/// For a node whose services are being run.
bool is_starting(const Execution& run, NodeIndex node) {
    const Cursor cursor = cursor_at(run.block, run.program->nodes[node].layout.cursor);
    return !is_active(cursor) || !run.program->encloses(node, node_of(cursor)) || cursor == waiting_at(node);
}

Status run_watch(const Op& op, Execution& run, bool is_committed) {
    Watch watch{run, op.index, instruction_of(op).on_success, is_committed};
    if (!watch.fires()) {
        return Status::Failure;
    }
    run.diverted_to = watch.started_up_to().value_or(0);
    return watch.started_up_to() ? Status::Running : Status::Success;
}

Time next_run(const ServiceTimer& timer, const Node& service) {
    return timer.last_run + std::min(service.interval + timer.offset, longest_time);
}

}  // namespace

Status parent(const Op& op, Frame& frame, bool starting) {
    Execution& run = execution_of(frame);
    const Instruction& instruction = instruction_of(op);
    if (starting) {
        std::ranges::uninitialized_fill(child_cursors(run.block, *run.program, instruction), Cursor::Fresh);
    }
    // Callbacks may ask which states their agent is in, so the cursor follows parents at once.
    Cursor& cursor = cursor_at(run.block, instruction.cursor);
    const Cursor before = std::exchange(cursor, running_at(op.index));
    return run_body(run, instruction, instruction.body, starting, [&] {
        // A start may be part of a recheck, which leaves the strand's running node alone if it finishes.
        cursor = starting ? before : Cursor::Fresh;
        halt_children(run, instruction);
    });
}

Status leaf(const Op& op, Frame& frame, bool starting) {
    const Instruction& instruction = instruction_of(op);
    return run_body(execution_of(frame), instruction,
                    is_repeated(op.wakefulness) ? &repeated_leaf : instruction.body, starting, [] {});
}

Status repeated_leaf(const Op& op, Frame& frame, bool starting) {
    Execution& run = execution_of(frame);
    const Instruction& instruction = instruction_of(op);
    const std::optional<Status> known = known_result(position_of(instruction, run), run);
    const Status status = known ? *known : instruction.body(op, run, starting);
    if (starting ? status != Status::Running && op.wakefulness == Wakefulness::Repeated
                 : status == Status::Running) {
        add_to_routine({position_of(instruction, run), status}, run);
    } else {
        run.stays_awake = true;
    }
    return status;
}

Status volatile_test(const Op& op, Frame& frame, bool starting) {
    Execution& run = execution_of(frame);
    const Instruction& instruction = instruction_of(op);
    const std::optional<Status> known = known_result(position_of(instruction, run), run);
    const bool was_awake = std::exchange(run.stays_awake, false);
    const Status status = known ? *known : instruction.body(op, run, starting);
    if (std::exchange(run.stays_awake, was_awake) || known) {
        add_to_routine({position_of(instruction, run), status}, run);
    }
    return status;
}

Status noting_result(const Op& op, Frame& frame, bool starting) {
    Execution& run = execution_of(frame);
    const Vector<Node>& nodes = run.program->nodes;
    const Node& node = nodes[op.index];
    const Status status = node.children.empty() ? leaf(op, frame, starting) : parent(op, frame, starting);
    if (status == Status::Running) {
        for (NodeIndex above = node.reviewed_above; above != no_node; above = nodes[above].reviewed_above) {
            review_guard(run, nodes[above]);
        }
    }
    if (node.can_refuse_guards()) {
        if (status == Status::Failure && !has_finished(child_cursors(run.block, node).front())) {
            rearm_guards(run, node);
        }
        if (run.attempt != nullptr) {
            run.attempt->note_return(op.index, status);
        }
    }
    if (node.type->traits.commits && !starting && status != Status::Running) {
        run.commitment_ended_in = run.block;
    }
    if (!node.type->traits.takes_place.empty() && status == Status::Running) {
        run.groups->announce_claim(run.slot(), op.index, *run.host);
    }
    return status;
}

Status service(const Op& op, Frame& frame, bool /*starting*/) {
    Execution& run = execution_of(frame);
    const Node& node = run.program->nodes[op.index];
    auto& timer = object_at<ServiceTimer>(run.block, node.layout.service_timer);
    std::optional<Status> status = known_result(node.position, run);
    const bool is_for_start =
        !status && node.runs_on_start && !run.is_in_routine && is_starting(run, node.parent);
    if (!status &&
        (is_for_start || timer.last_run == ServiceTimer::not_yet || run.now() >= next_run(timer, node))) {
        status = run_body(run, instruction_of(op), instruction_of(op).body, true, [] {});
        timer = {.last_run = run.now()};
        if (node.jitter > Time::zero()) {
            timer.offset =
                to_time(((2 * draw(header_of(run.block).generator)) - 1) * to_seconds(node.jitter));
        }
    }

    run.stays_awake = run.stays_awake || is_for_start || status == Status::Failure;
    if (op.wakefulness == Wakefulness::Repeated) {
        add_to_routine(RoutineCall::of_service(node.position), run);
        run.next_service = std::min(run.next_service, next_run(timer, node));
    } else {
        run.wake_at(next_run(timer, node));
    }
    return status.value_or(Status::Success);
}

Status guard_passed(const Op& op, Frame& frame, bool /*starting*/) {
    remember_guard(frame, op.memory, true);
    return Status::Success;
}

Status guard_failed(const Op& op, Frame& frame, bool /*starting*/) {
    remember_guard(frame, op.memory, false);
    return Status::Failure;
}

Status failed_past_guard(const Op& op, Frame& frame, bool /*starting*/) {
    Execution& run = execution_of(frame);
    review_guard(run, run.program->nodes[op.index]);
    return Status::Failure;
}

Status watch(const Op& op, Frame& frame, bool /*starting*/) {
    Execution& run = execution_of(frame);
    const Node& node = run.program->nodes[op.index];
    if (node.guard_length == 0 || run.is_traced()) {
        return run_watch(op, run, false);
    }
    // Most watches are of a guarded sequence itself, with nothing on the way.
    const bool passed = run_to_exit(run, node.probe) == Cursor::Succeeded;
    return is_news(run, node, passed) && passed ? Status::Success : Status::Failure;
}

Status watch_forced(const Op& op, Frame& frame, bool /*starting*/) {
    return run_watch(op, execution_of(frame), true);
}

Status choose_recheck(const Op& op, Frame& frame, bool /*starting*/) {
    Execution& run = execution_of(frame);
    const Node& node = run.program->nodes[op.index];
    Cursor& cursor = cursor_at(run.block, node.layout.cursor);
    const Cursor before = cursor;
    const bool holds = is_committed(*run.program, run.block, before);
    const Recheck& recheck = run.program->rechecks[holds ? node.committed_recheck : node.usual_recheck];

    run.committed_node = holds ? op.index : no_node;
    const Position reached = run_rechecks(run, recheck);
    run.committed_node = no_node;
    if (reached == recheck.end) {
        return Status::Success;
    }
    run.diverted_to = turn_away(run, cursor, before, reached);
    return Status::Running;
}

Status unless_committed(const Op& op, Frame& frame, bool /*starting*/) {
    const Execution& run = execution_of(frame);
    if (run.committed_node == no_node || !run.program->encloses(op.memory, run.committed_node)) {
        return Status::Success;
    }
    run.trace([&](Tracer& tracer) { tracer.skip(op.state); });
    return Status::Failure;
}

Status use_events(const Op& op, Frame& frame, bool /*starting*/) {
    Execution& run = execution_of(frame);
    for (const std::uint64_t event : run.program->nodes[op.index].used_events) {
        run.inbox.use_visible(event);
    }
    return Status::Success;
}

Status call_subtree(const Op& op, Frame& frame, bool /*starting*/) {
    Execution& run = execution_of(frame);
    pass_arguments(run, run.program->nodes[op.index]);
    return Status::Success;
}

Status succeed(const Op& /*op*/, Frame& /*frame*/, bool /*starting*/) {
    return Status::Success;
}

}  // namespace graft::detail::steps
