#include "engine/program/steps.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/clock.hpp"
#include "base/generator.hpp"
#include "engine/program/attempt.hpp"
#include "engine/program/engine.hpp"
#include "engine/program/guards.hpp"
#include "engine/program/subtree_arguments.hpp"
#include "engine/program/watch.hpp"

namespace graft::detail::steps {

namespace {

/// Ticks the node's own hooks. If they finish, `on_finish` is called before the run is ended.
template <class OnFinish>
Status run_body(Execution& run, const Instruction& instruction, bool starting, const OnFinish& on_finish) {
    Status status = Status::Failure;
    try {
        status = instruction.body(instruction, run, starting);
    } catch (...) {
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
    return run_body(run, instruction, starting, [&] {
        // A start may be part of a recheck, which leaves the strand's running node alone if it finishes.
        cursor = starting ? before : Cursor::Fresh;
        halt_children(run, instruction);
    });
}

Status leaf(const Op& op, Frame& frame, bool starting) {
    return run_body(execution_of(frame), instruction_of(op), starting, [] {});
}

Status near_guards(const Op& op, Frame& frame, bool starting) {
    Execution& run = execution_of(frame);
    const std::vector<Node>& nodes = run.program->nodes;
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
    return status;
}

Status service(const Op& op, Frame& frame, bool /*starting*/) {
    Execution& run = execution_of(frame);
    const Node& node = run.program->nodes[op.index];
    auto& timer = object_at<ServiceTimer>(run.block, node.layout.service_timer);
    if (timer.last_run != ServiceTimer::not_yet && run.now() < next_run(timer, node)) {
        run.wake_at(next_run(timer, node));
        return Status::Success;
    }
    const Status status = run_body(run, instruction_of(op), true, [] {});
    run.stays_awake = true;
    timer = {.last_run = run.now()};
    if (node.jitter > Time::zero()) {
        timer.offset = to_time(((2 * draw(header_of(run.block).generator)) - 1) * to_seconds(node.jitter));
    }
    return status;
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
    Watch watch{run, op.index, instruction_of(op).on_success};
    if (!watch.fires()) {
        return Status::Failure;
    }
    run.diverted_to = watch.started_up_to().value_or(0);
    return watch.started_up_to() ? Status::Running : Status::Success;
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
