#include "engine/program/tracer.hpp"

#include <algorithm>
#include <utility>

#include "base/exceptions.hpp"
#include "engine/program/block.hpp"

namespace graft::detail {

namespace {

/// What a flow node returns once its child has; empty if it goes on to the next child.
std::optional<Status> flow_status(const Node& flow, const Node& child, Status status) {
    if (status == Status::Running) {
        return status;
    }
    if (!flow.type->is_list()) {
        return flow.type->passes_up(status);
    }
    const bool goes_on =
        (status == Status::Success) == flow.type->is_sequence() && child.rank + 1 < flow.children.size();
    return goes_on ? std::nullopt : std::optional{status};
}

std::shared_ptr<const StepReasons> reasons_from(std::vector<TestedValue> tested) {
    return tested.empty() ? nullptr : std::make_shared<const StepReasons>(StepReasons{{}, std::move(tested)});
}

template <auto Hook>
Status traced(const Op& op, Frame& frame, bool starting) {
    Execution& run = execution_of(frame);
    const Tracer::Timing timing = run.tracer->begin_hook(op.index);
    GRAFT_TRY {
        const Status status = call_wrapped<Hook>(op, frame, starting);
        run.tracer->end_hook(op.index, status, timing);
        return status;
    }
    GRAFT_CATCH(...) {
        run.tracer->explain(op.index, "its code threw an exception");
        run.tracer->end_hook(op.index, Status::Failure, timing);
        std::rethrow_exception(std::current_exception());
    }
}

}  // namespace

TracedCode::TracedCode(const std::shared_ptr<const Program>& program, const Outline& outline)
    : WrappedCode(program, &traced<&Instruction::tick>, &traced<&Instruction::body>),
      tested(*program, outline) {}

void Tracer::begin(Execution& run, const TracedCode& code) {
    run_ = &run;
    program_ = run.program;
    tested_ = &code.tested;
    plain_code_ = run.code;
    plain_resume_points_ = run.resume_points;
    code.attach(run);
    run.tracer = this;
    ++trace_number_;
    steps_.reserve(last_step_count_);
    running_in_.resize(std::max(running_in_.size(), program_->nodes.size()));
    for_each_running_with_flow(*program_, run.block, header_of(run.block).root,
                               [this](NodeIndex index) { running_in_[index] = trace_number_; });
}

std::vector<Step> Tracer::end(Execution& run) {
    pass_return_up();
    run.code = plain_code_;
    run.resume_points = plain_resume_points_;
    run.tracer = nullptr;
    reasons_.clear();
    tested_by_transition_.clear();
    last_step_count_ = steps_.size();
    return std::exchange(steps_, {});
}

NodeIndex Tracer::flow_parent(NodeIndex index) const {
    return program_->begins_strand(index) || at(index).parent == watch_parent_ ? no_node : at(index).parent;
}

void Tracer::record(StepFacts&& step) {
    step.is_abort_check = step.is_abort_check || watch_parent_ != no_node;
    steps_.push_back(Access::make<Step>(std::move(step)));
}

Tracer::Reasons Tracer::take_reasons(NodeIndex node) {
    auto entry = reasons_.extract(node);
    return entry ? std::make_shared<const StepReasons>(std::move(entry.mapped())) : nullptr;
}

void Tracer::start(NodeIndex index) {
    if (index != no_node && !is_running(index)) {
        start(flow_parent(index));
        running_in_[index] = trace_number_;
        record({.kind = StepKind::Started, .node = index});
    }
}

void Tracer::record_return(Return result, std::chrono::nanoseconds time_spent, Reasons reasons) {
    if (result.status != Status::Running) {
        running_in_[result.node] = 0;
    }
    record({.kind = StepKind::Returned,
            .status = result.status,
            .node = result.node,
            .time_spent = time_spent,
            .reasons = std::move(reasons)});
    rising_ = result;
}

void Tracer::pass_return_up(NodeIndex waiting) {
    while (rising_) {
        const NodeIndex parent = flow_parent(rising_->node);
        if (parent != no_node && parent == waiting) {
            return;
        }
        const Return below = *rising_;
        rising_.reset();
        if (parent != no_node) {
            if (const std::optional<Status> status = flow_status(at(parent), at(below.node), below.status)) {
                record_return({parent, *status});
            }
        }
    }
}

Tracer::Timing Tracer::begin_hook(NodeIndex node) {
    pass_return_up();
    start(at(node).type->kind == NodeKind::Service ? at(node).parent : node);
    reasons_.erase(node);
    if (std::vector<TestedValue> tested = tested_->of_condition(at(node), *run_); !tested.empty()) {
        reasons_[node].tested = std::move(tested);
    }
    return start_timing();
}

void Tracer::end_hook(NodeIndex node, Status status, const Timing& timing) {
    const std::chrono::nanoseconds time_spent = stop_timing(timing);
    pass_return_up();
    decider_ = node;
    if (at(node).type->kind != NodeKind::Service) {
        // The one instruction of an empty list only jumps, whatever its status.
        record_return({node, at(node).type->is_selector() ? Status::Failure : status}, time_spent,
                      take_reasons(node));
        return;
    }
    record({.kind = StepKind::ServiceRan,
            .status = status,
            .node = node,
            .time_spent = time_spent,
            .reasons = take_reasons(node)});
    if (status == Status::Failure) {
        record_return({at(node).parent, status});
    }
}

void Tracer::begin_watch(NodeIndex parent) {
    pass_return_up();
    watch_parent_ = parent;
}

void Tracer::end_watch(NodeIndex watched, bool fired) {
    pass_return_up();
    watch_parent_ = no_node;
    if (fired) {
        decider_ = watched;
        record({.kind = StepKind::GuardFired, .node = watched});
    }
}

void Tracer::stop_watch_at(NodeIndex decorator) {
    pass_return_up();
    record({.kind = StepKind::Refused,
            .is_abort_check = true,
            .node = decorator,
            .reasons = take_reasons(decorator)});
}

void Tracer::fail_up_to(NodeIndex top) {
    while (rising_ && rising_->node > top && flow_parent(rising_->node) != no_node) {
        record_return({flow_parent(rising_->node), Status::Failure});
    }
    rising_.reset();
}

void Tracer::weigh(NodeIndex child, double weight) {
    pass_return_up();
    record({.kind = StepKind::Weighed,
            .node = child,
            .weight = weight,
            .reasons = reasons_from(tested_->of_weight(at(child), *run_))});
}

void Tracer::skip(NodeIndex child) {
    pass_return_up();
    const NodeIndex selector = at(child).parent;
    if (child == at(selector).children.back() && is_running(selector)) {
        record_return({selector, Status::Failure});
    }
}

void Tracer::test_transition(const Transition& transition) {
    tested_by_transition_[&transition] = tested_->of_transition(transition, *run_);
}

void Tracer::take_transition(NodeIndex owner, std::size_t rank) {
    pass_return_up();
    record({.kind = StepKind::TransitionTaken,
            .node = owner,
            .transition = static_cast<std::uint32_t>(rank),
            .reasons = reasons_from(tested_by_transition_[&at(owner).rules->transitions[rank]])});
}

NodeIndex Tracer::begin_abandoning(NodeIndex abandoned) {
    NodeIndex outermost = abandoned;
    while (flow_parent(outermost) != no_node && !program_->encloses(at(outermost).parent, decider_)) {
        outermost = at(outermost).parent;
    }
    pass_return_up(at(outermost).parent);
    is_abandoning_ = true;
    return outermost;
}

Tracer::Halting Tracer::begin_halt(NodeIndex node, HaltReason reason) {
    const bool is_abandoned = std::exchange(is_abandoning_, false);
    if (!is_abandoned) {
        pass_return_up();
    }
    // A return that is still rising waits for the halt, and for any `exit` that it runs.
    const Halting halting{start_timing(), halt_cause_, std::exchange(rising_, std::nullopt)};
    if (reason != HaltReason::Preempted) {
        halt_cause_ = no_node;
    } else if (is_abandoned || (!steps_.empty() && steps_.back().kind() == StepKind::GuardFired)) {
        halt_cause_ = decider_;
    } else if (!halt_cause_) {
        while (flow_parent(node) != no_node) {
            node = at(node).parent;
        }
        halt_cause_ = at(node).parent;
    }
    return halting;
}

void Tracer::end_halt(NodeIndex node, NodeIndex outermost, const Halting& halting) {
    std::chrono::nanoseconds time_spent = stop_timing(halting.timing);
    pass_return_up();
    for (; node != no_node && node >= outermost; node = flow_parent(node)) {
        if (is_running(node)) {
            running_in_[node] = 0;
            record({.kind = StepKind::Halted,
                    .node = node,
                    .cause = halt_cause_.value_or(no_node),
                    .time_spent = std::exchange(time_spent, {})});
        }
    }
    halt_cause_ = halting.outer_cause;
    rising_ = halting.rising;
}

Tracer::Timing Tracer::start_timing() {
    return {std::chrono::steady_clock::now(), std::exchange(nested_time_, {})};
}

std::chrono::nanoseconds Tracer::stop_timing(const Timing& timing) {
    const std::chrono::nanoseconds whole = std::chrono::steady_clock::now() - timing.start;
    return whole - std::exchange(nested_time_, timing.outer_nested + whole);
}

}  // namespace graft::detail
