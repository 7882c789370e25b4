#pragma once

#include <vector>

#include "language/reader/source_tree.hpp"
#include "language/schema/tree_schema.hpp"

namespace graft::detail {

/// A `blackboard` or `globals` object; none if the reference is null.
[[nodiscard]] std::vector<KeyDeclaration> read_keys(JsonRef keys, TreeSchema& schema, Problems& problems);

}  // namespace graft::detail
