#pragma once

#include <vector>

#include "reader/source_tree.hpp"
#include "schema/tree_schema.hpp"

namespace graft::detail {

/// A `blackboard` or `globals` object; none if the reference is null.
[[nodiscard]] std::vector<KeyDeclaration> read_keys(JsonRef keys, TreeSchema& schema, Problems& problems);

}  // namespace graft::detail
