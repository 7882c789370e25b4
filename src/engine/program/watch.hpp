#pragma once

#include <optional>

#include "engine/program/execution.hpp"

namespace graft::detail {

/// One watch of a child that its parent has passed over: how such a branch takes control back.
class Watch {
public:
    /// The child's code begins at `entry`. During a commitment, only forced guards are tested.
    Watch(Execution& run, NodeIndex child, Position entry, bool is_committed)
        : run_(run), child_(child), entry_(entry), is_committed_(is_committed) {}

    /// Whether the child takes over from its running sibling.
    [[nodiscard]] bool fires() { return fires(child_, no_node); }
    /// Behind a gate, a child that takes over has already started, and halted its sibling. Its strand then
    /// goes on from here.
    [[nodiscard]] std::optional<Position> started_up_to() const { return started_up_to_; }

private:
    /// `gate` is the lowest one above the node.
    [[nodiscard]] bool fires(NodeIndex index, NodeIndex gate);
    [[nodiscard]] bool probe_fires(NodeIndex index, NodeIndex gate);
    [[nodiscard]] bool gets_past(NodeIndex gate);

    Execution& run_;
    NodeIndex child_;
    Position entry_;
    bool is_committed_;
    /// Nothing more is watched below this decorator.
    NodeIndex refuser_ = no_node;
    std::optional<Position> started_up_to_;
};

}  // namespace graft::detail
