// The instructions that are the engine's own, and not a node type's. Each is a TickFunction.
#pragma once

#include "engine/program/execution.hpp"

namespace graft::detail::steps {

/// Wraps a decorator or composite: its children start fresh, and none outlives it.
Status parent(const Op& op, Frame& frame, bool starting);
/// Wraps a leaf whose runs need ending.
Status leaf(const Op& op, Frame& frame, bool starting);
/// Wraps a service: runs it if it is due.
Status service(const Op& op, Frame& frame, bool starting);

/// Remember the result of the guard of the instruction's node.
Status guard_passed(const Op& op, Frame& frame, bool starting);
Status guard_failed(const Op& op, Frame& frame, bool starting);

/// Succeeds if a watch of the instruction's node fires.
Status watch(const Op& op, Frame& frame, bool starting);

/// Stands for a flow node with no children, and marks the end of a recheck.
Status succeed(const Op& op, Frame& frame, bool starting);

}  // namespace graft::detail::steps
