#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/containers.hpp"
#include "engine/program/execution.hpp"

namespace graft::detail {

/// A copy of a program's code, in which each call of a node goes through another function.
class WrappedCode {
public:
    /// A service is wrapped inside the step that decides whether it is due, so it has a wrapper of its own.
    WrappedCode(std::shared_ptr<const Program> program, TickFunction node_wrapper,
                TickFunction service_wrapper);
    WrappedCode(const WrappedCode&) = delete;
    WrappedCode& operator=(const WrappedCode&) = delete;

    void attach(Execution& run) const {
        run.code = code_.data();
        run.resume_points = resume_points_.data();
    }

private:
    std::shared_ptr<const Program> program_;
    Vector<Instruction> code_;
    Vector<ResumePoint> resume_points_;
};

/// A wrapper ends with this, which also counts the run if that is wanted.
template <auto Hook>
Status call_wrapped(const Op& op, Frame& frame, bool starting) {
    const Execution& run = execution_of(frame);
    if (starting && run.run_counts != nullptr) {
        run.run_counts[op.index].fetch_add(1, std::memory_order_relaxed);
    }
    const Instruction& original = run.program->code[static_cast<std::size_t>(&instruction_of(op) - run.code)];
    return (original.*Hook)(original, frame, starting);
}

/// Counts how often each node of one program starts.
class RunCounter : public Accounted<RunCounter> {
public:
    explicit RunCounter(const std::shared_ptr<const Program>& program)
        : code_(program, &call_wrapped<&Instruction::tick>, &call_wrapped<&Instruction::body>),
          counts_(program->nodes.size()) {}

    void attach(Execution& run) {
        code_.attach(run);
        run.run_counts = counts_.data();
    }

    /// A flow node has no code, and so no count here.
    [[nodiscard]] std::uint64_t count(NodeIndex node) const { return counts_[node]; }
    void add(NodeIndex node, std::uint64_t count) { counts_[node] += count; }

private:
    WrappedCode code_;
    Vector<std::atomic<std::uint64_t>> counts_;
};

}  // namespace graft::detail
