#pragma once

#include <optional>
#include <vector>

#include "reader/source_tree.hpp"
#include "schema/tree_schema.hpp"

namespace graft::detail {

/// The valid members of a node's `params`; none if the reference is null.
[[nodiscard]] std::vector<Argument> read_arguments(JsonRef params, const NodeType& type,
                                                   const std::string& subject, TreeSchema& schema,
                                                   Problems& problems);

[[nodiscard]] std::optional<Argument> read_weight(JsonRef weight, TreeSchema& schema, Problems& problems);

}  // namespace graft::detail
