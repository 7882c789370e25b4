#pragma once

#include <optional>
#include <vector>

#include "language/reader/source_tree.hpp"
#include "language/schema/tree_schema.hpp"

namespace graft::detail {

/// The valid members of a node's `params`; none if the reference is null.
[[nodiscard]] std::vector<Argument> read_arguments(JsonRef node, JsonRef params, const NodeType& type,
                                                   const std::string& subject, TreeSchema& schema,
                                                   Problems& problems);

[[nodiscard]] std::optional<Argument> read_weight(JsonRef weight, TreeSchema& schema, Problems& problems);

/// Reads a SubTree's `tree` that is an object.
[[nodiscard]] std::optional<Argument> read_tree_key(JsonRef tree, TreeSchema& schema, Problems& problems);

/// Reports a literal that cannot be of that type and was plainly meant as a binding, such as "ammo - 1".
/// False if it is no such thing.
[[nodiscard]] bool report_intended_binding(JsonRef field, const ValueType& type, Problems& problems);

}  // namespace graft::detail
