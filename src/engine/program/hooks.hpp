// Calls of a node's hooks, other than the inlined tick of a struct. None of the `noexcept` ones lets the
// game's exception through: it is logged.
#pragma once

#include "engine/program/execution.hpp"

namespace graft::detail {

/// The TickFunction of a type that is plain functions.
Status tick_plain(const Op& op, Frame& frame, bool starting);

/// Makes the node's State and calls its `start`, without a tick.
void start_node(Execution& run, NodeIndex node) noexcept;
/// Halts the node alone, and leaves its children as they are.
void end_node(Execution& run, NodeIndex node) noexcept;
/// Halts a running node after its children.
void halt_node(Execution& run, const Instruction& instruction, HaltReason reason) noexcept;
/// Ends a run of a node whose children are not running: calls its `end`, and destroys its State.
void end_run(Execution& run, const Instruction& instruction, Ending ending) noexcept;

/// Whether a decorator that is not running says that it would not tick its child. One that throws refuses.
[[nodiscard]] bool refuses_child(Execution& run, const Node& decorator) noexcept;

/// Returns the function that starts and ticks the node. It is null for a type that only graft.nodes.json
/// declares, whose trees never run.
[[nodiscard]] inline TickFunction body_of(const Node& node) {
    if (!node.object) {
        return nullptr;
    }
    const auto tick_of = node.type->inlined.tick_of;
    return tick_of != nullptr ? tick_of(node.object.get()) : &tick_plain;
}

}  // namespace graft::detail
