#pragma once

#include <vector>

#include "language/link/node.hpp"

namespace graft::detail {

/// For each node of the old tree, its counterpart in the new one, or no_node if it is not kept.
[[nodiscard]] std::vector<NodeIndex> pair_nodes(const std::vector<Node>& old_nodes,
                                                const std::vector<Node>& new_nodes);

}  // namespace graft::detail
