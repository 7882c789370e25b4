#pragma once

#include <string>
#include <vector>

#include "language/reader/source_tree.hpp"
#include "language/schema/tree_schema.hpp"

namespace graft::detail {

/// A `blackboard` or `globals` object; none if the reference is null.
[[nodiscard]] std::vector<KeyDeclaration> read_keys(JsonRef keys, TreeSchema& schema, Problems& problems);

/// The `was` of a key or a state, which may be absent.
[[nodiscard]] std::vector<std::string> read_former_names(JsonRef was);

}  // namespace graft::detail
