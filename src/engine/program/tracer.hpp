// Writing down what an observed agent does. It runs on the same engine as any other, from a copy of the code
// whose hooks are wrapped. Flow nodes have no code, so what they did is worked out from the nodes below them.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <graft/step.hpp>

#include "engine/program/execution.hpp"
#include "engine/program/tested_values.hpp"
#include "engine/program/wrapped_code.hpp"

namespace graft::detail {

/// A program's code, with each hook wrapped so that it tells Execution::tracer.
class TracedCode : public WrappedCode {
public:
    TracedCode(const std::shared_ptr<const Program>& program, const Outline& outline);

    TestedValues tested;
};

class Tracer {
public:
    /// Measures one hook, less the hooks that run inside it.
    struct Timing {
        std::chrono::steady_clock::time_point start;
        std::chrono::nanoseconds outer_nested;
    };
    struct Return {
        NodeIndex node;
        Status status;
    };
    /// What a halt puts aside until it ends.
    struct Halting {
        Timing timing;
        std::optional<NodeIndex> outer_cause;
        std::optional<Return> rising;
    };

    /// Until end(), `run` is traced. It points at an agent of that program.
    void begin(Execution& run, const TracedCode& code);
    [[nodiscard]] std::vector<Step> end(Execution& run);

    /// The node's hook is about to be called; for a service, its owner has been reached.
    [[nodiscard]] Timing begin_hook(NodeIndex node);
    void end_hook(NodeIndex node, Status status, const Timing& timing);
    /// The words go with the next step that ends a hook of that node.
    void explain(NodeIndex node, std::string_view words) { reasons_[node].explanation = words; }

    /// Predicates below `parent` are about to be ticked for a watch.
    void begin_watch(NodeIndex parent);
    void end_watch(NodeIndex watched, bool fired);
    void stop_watch_at(NodeIndex decorator);

    /// An attempt to start `top` was refused, so whatever the last node returned, those up to `top` fail.
    void fail_up_to(NodeIndex top);

    void weigh(NodeIndex child, double weight);
    /// A selector leaves this child out, as if it had failed.
    void skip(NodeIndex child);
    /// Its `when` is about to be tested.
    void test_transition(const Transition& transition);
    void take_transition(NodeIndex owner, std::size_t rank);

    /// The node that last returned or fired has led its strand away from `abandoned`. Returns the outermost
    /// node that this halts.
    [[nodiscard]] NodeIndex begin_abandoning(NodeIndex abandoned);
    /// A strand that is at `node` is halted, up to `outermost`.
    [[nodiscard]] Halting begin_halt(NodeIndex node, HaltReason reason);
    void end_halt(NodeIndex node, NodeIndex outermost, const Halting& halting);

private:
    using Reasons = std::shared_ptr<const StepReasons>;

    [[nodiscard]] const Node& at(NodeIndex index) const { return program_->nodes[index]; }
    [[nodiscard]] bool is_running(NodeIndex index) const { return running_in_[index] == trace_number_; }
    /// no_node at the top of a strand, or of a watch's predicate.
    [[nodiscard]] NodeIndex flow_parent(NodeIndex index) const;

    void start(NodeIndex index);
    void record_return(Return result, std::chrono::nanoseconds time_spent = {}, Reasons reasons = {});
    /// Records the returns of flow nodes that follow from the last one, but not yet that of `waiting`.
    void pass_return_up(NodeIndex waiting = no_node);
    void record(StepFacts&& step);
    [[nodiscard]] Reasons take_reasons(NodeIndex node);

    [[nodiscard]] Timing start_timing();
    [[nodiscard]] std::chrono::nanoseconds stop_timing(const Timing& timing);

    Execution* run_ = nullptr;
    const Program* program_ = nullptr;
    const TestedValues* tested_ = nullptr;
    /// The run used this code before begin().
    const Instruction* plain_code_ = nullptr;
    const ResumePoint* plain_resume_points_ = nullptr;
    std::vector<Step> steps_;
    /// The next trace is likely to have as many.
    std::size_t last_step_count_ = 0;
    /// These wait for the steps that they belong to.
    std::map<NodeIndex, StepReasons> reasons_;
    std::map<const Transition*, std::vector<TestedValue>> tested_by_transition_;
    /// By node: the last trace in which it was running. That spares clearing it for each trace.
    std::vector<std::uint64_t> running_in_;
    std::uint64_t trace_number_ = 0;

    /// The last return, while its flow parent has yet to act on it.
    std::optional<Return> rising_;
    /// The last node to return from its hook, or to fire.
    NodeIndex decider_ = no_node;
    NodeIndex watch_parent_ = no_node;
    /// Set for the length of the outermost halt.
    std::optional<NodeIndex> halt_cause_;
    bool is_abandoning_ = false;
    std::chrono::nanoseconds nested_time_{};
};

}  // namespace graft::detail
