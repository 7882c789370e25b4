#pragma once

#include "language/reader/source_tree.hpp"
#include "language/schema/tree_schema.hpp"
#include "language/source/file_names.hpp"

namespace graft::detail {

/// Fills `tree` from its document, and reports every problem of shape. It goes on even then, so that the
/// compiler can look for more; false only when there is nothing to go on.
[[nodiscard]] bool read_tree(SourceTree& tree, FileNames& names, TreeSchema& schema, Problems& problems);

}  // namespace graft::detail
