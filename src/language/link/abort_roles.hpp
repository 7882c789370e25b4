#pragma once

#include <vector>

#include "language/link/node.hpp"

namespace graft::detail {

/// Works out what a node is to aborts: a predicate, a trigger, a guarded sequence, or something to watch. Its
/// children must have been through this already. `lacks_children` says that they are missing for an error.
void find_abort_roles(Node& node, const Vector<Node>& nodes, bool lacks_children);

}  // namespace graft::detail
