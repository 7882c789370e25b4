#pragma once

#include "language/reader/source_tree.hpp"
#include "language/schema/tree_schema.hpp"

namespace graft::detail {

/// Reads a file's `events` object.
[[nodiscard]] EventDeclarations read_events(JsonRef events, TreeSchema& schema, Problems& problems);

}  // namespace graft::detail
