// The instructions that are the engine's own, and not a node type's. Each is a TickFunction.
#pragma once

#include "engine/program/execution.hpp"

namespace graft::detail::steps {

/// Wraps a decorator or composite: its children start fresh, and none outlives it.
Status parent(const Op& op, Frame& frame, bool starting);
/// Wraps a leaf whose runs need ending.
Status leaf(const Op& op, Frame& frame, bool starting);
/// Wraps any other leaf whose calls a routine repeats.
Status repeated_leaf(const Op& op, Frame& frame, bool starting);
/// Wraps a quiet condition, which joins the routine whenever it would keep the agent awake.
Status volatile_test(const Op& op, Frame& frame, bool starting);
/// Wraps a node whose result the engine acts on: a decorator that can refuse the guards below it, that
/// commits or that takes a place, or any node below a guard that is reviewed while it runs.
Status noting_result(const Op& op, Frame& frame, bool starting);

/// Wraps a service: runs it if it is due.
Status service(const Op& op, Frame& frame, bool starting);

/// Remember the result of the guard of the instruction's node.
Status guard_passed(const Op& op, Frame& frame, bool starting);
Status guard_failed(const Op& op, Frame& frame, bool starting);
/// The instruction's node, a guarded sequence, has failed past its guard.
Status failed_past_guard(const Op& op, Frame& frame, bool starting);

/// Succeeds if a watch of the instruction's node fires. Returns `Running` if that has started the node too.
Status watch(const Op& op, Frame& frame, bool starting);

/// The same during a commitment.
Status watch_forced(const Op& op, Frame& frame, bool starting);

/// Runs the recheck of the instruction's node, which may be committed. Returns `Running` if that turns away.
Status choose_recheck(const Op& op, Frame& frame, bool starting);

/// Stands before a child of a selector. It fails, so that the child is left out, while a node below
/// Op::memory is committed. Op::state is that child.
Status unless_committed(const Op& op, Frame& frame, bool starting);

/// The instruction's node, a sequence, goes on past its triggers.
Status use_events(const Op& op, Frame& frame, bool starting);

/// Begins a call of the instruction's node, a SubTree.
Status call_subtree(const Op& op, Frame& frame, bool starting);

/// Stands for a flow node with no children, and marks the end of a recheck.
Status succeed(const Op& op, Frame& frame, bool starting);

}  // namespace graft::detail::steps
