#pragma once

#include <span>

#include "language/link/linked_tree.hpp"
#include "language/reader/source_tree.hpp"
#include "types/catalog.hpp"

namespace graft::detail {

/// Warns of what is valid but surely not meant, in time linear in the size of the tree, which has no
/// errors. `sources` has one entry for each of its nodes.
void lint(const LinkedTree& linked, std::span<const SourceNode* const> sources, const Catalog& catalog,
          Problems& problems);

}  // namespace graft::detail
