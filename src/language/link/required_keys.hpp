// The keys that the game has said it reads and writes in a tree.
#pragma once

#include <span>

#include <graft/load_options.hpp>

#include "language/link/linked_tree.hpp"
#include "language/reader/source_tree.hpp"
#include "language/source/problems.hpp"
#include "types/catalog.hpp"

namespace graft::detail {

[[nodiscard]] bool declares(const LinkedTree& tree, const RequiredKey& key, const Catalog& catalog);

/// Reports each key that the tree lacks, or gives another type. `top` is the file that it was linked from.
void check_required_keys(const LinkedTree& tree, const SourceTree& top, std::span<const RequiredKey> keys,
                         const Catalog& catalog, Problems& problems);

}  // namespace graft::detail
