#pragma once

#include <vector>

#include "base/block_space.hpp"
#include "language/link/file_set.hpp"
#include "language/link/globals.hpp"
#include "language/link/linked_tree.hpp"

namespace graft::detail {

/// Fills the tree's nodes and keys from a file, with a copy of each subtree wherever it is used. The keys get
/// their room from `space`. Returns what each node was made from.
[[nodiscard]] std::vector<const SourceNode*> expand(const SourceTree& top, const Mounts& mounts,
                                                    FileSet& files, const Catalog& catalog,
                                                    GlobalLinker& globals, LinkedTree& tree,
                                                    BlockSpace& space, Problems& problems);

}  // namespace graft::detail
