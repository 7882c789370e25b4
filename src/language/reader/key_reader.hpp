#pragma once

#include <string>
#include <vector>

#include "language/reader/source_tree.hpp"
#include "language/schema/tree_schema.hpp"

namespace graft::detail {

/// A `blackboard`, `shared` or `globals` object; none if the reference is null.
[[nodiscard]] std::vector<KeyDeclaration> read_keys(JsonRef keys, TreeSchema& schema, Problems& problems);

/// Returns the value type that the text names; or reports it, and returns null.
[[nodiscard]] const ValueType* read_type_name(JsonRef name, const Catalog& catalog, Problems& problems);

/// Reports a field whose name no expression could use. `what` is such as "a key".
void check_identifier(JsonRef field, std::string_view what, Problems& problems);

/// The `was` of a key or a state, which may be absent.
[[nodiscard]] Vector<String> read_former_names(JsonRef was);

}  // namespace graft::detail
