// The instructions that are the engine's own, and not a node type's. Each is a TickFunction.
#pragma once

#include "engine/program/execution.hpp"

namespace graft::detail::steps {

/// Wraps a decorator or composite: its children start fresh, and none outlives it.
Status parent(const Op& op, Frame& frame, bool starting);
/// Wraps a leaf whose runs need ending.
Status leaf(const Op& op, Frame& frame, bool starting);
/// Wraps a node whose result bears on guards: a decorator that can refuse the guards below it, or any node
/// below a guard that is reviewed while it runs.
Status near_guards(const Op& op, Frame& frame, bool starting);
/// Wraps a service: runs it if it is due.
Status service(const Op& op, Frame& frame, bool starting);

/// Remember the result of the guard of the instruction's node.
Status guard_passed(const Op& op, Frame& frame, bool starting);
Status guard_failed(const Op& op, Frame& frame, bool starting);
/// The instruction's node, a guarded sequence, has failed past its guard.
Status failed_past_guard(const Op& op, Frame& frame, bool starting);

/// Succeeds if a watch of the instruction's node fires. Returns `Running` if that has started the node too.
Status watch(const Op& op, Frame& frame, bool starting);

/// Begins a call of the instruction's node, a SubTree.
Status call_subtree(const Op& op, Frame& frame, bool starting);

/// Stands for a flow node with no children, and marks the end of a recheck.
Status succeed(const Op& op, Frame& frame, bool starting);

}  // namespace graft::detail::steps
