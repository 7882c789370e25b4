#pragma once

#include <cstdint>
#include <optional>

#include "engine/program/execution.hpp"

namespace graft::detail {

/// The start of a branch whose guard fired below a gate: a decorator that may refuse its child without saying
/// so beforehand. The sibling that is running is halted only once the gate ticks its child, or the branch
/// comes to anything but failure. If the gate just fails, the sibling goes on.
class Attempt {
public:
    /// `child` was passed over by its parent, and `gate` is the lowest gate between it and the guard.
    Attempt(Execution& run, NodeIndex child, NodeIndex gate) : run_(run), child_(child), gate_(gate) {}

    /// Starts the child at `entry`. If the sibling was halted, it returns where the child's strand goes on.
    [[nodiscard]] std::optional<Position> start(Position entry) noexcept;
    /// After a refusal, this is the decorator that refused, or no_node if the branch failed elsewhere.
    [[nodiscard]] NodeIndex refuser() const { return refuser_; }

    /// A hook is ticking a child. Returns its status, unless it should be ticked in the ordinary way.
    [[nodiscard]] std::optional<Status> intercept(const Branch& branch) noexcept;
    /// A decorator that can refuse has returned.
    void note_return(NodeIndex decorator, Status status) noexcept;

private:
    enum class Stage : std::uint8_t { Undecided, Refused, Committed };

    [[nodiscard]] bool leads_to_gate(NodeIndex node) const { return run_.program->encloses(node, gate_); }
    [[nodiscard]] bool is_code_of(NodeIndex node, Position position) const;
    /// Runs the code of `top` until that ends or the attempt is decided.
    [[nodiscard]] Position advance(NodeIndex top, Position position) noexcept;
    /// Whether the child has failed, given where its code has led.
    [[nodiscard]] bool is_failure(Position position) const;
    void commit() noexcept;

    Execution& run_;
    NodeIndex child_;
    NodeIndex gate_;
    Attempt* outer_ = nullptr;
    /// This is what the cursor of the child's strand held.
    Cursor before_ = Cursor::Fresh;
    Stage stage_ = Stage::Undecided;
    NodeIndex refuser_ = no_node;
};

}  // namespace graft::detail
