// From a node's "type" to its declaration, and the words for what does not fit that declaration.
#pragma once

#include "language/reader/source_tree.hpp"
#include "language/schema/tree_schema.hpp"

namespace graft::detail {

/// Null, with the cause in `problems`, if the node names no type that can stand there.
[[nodiscard]] const NodeType* look_up_type(JsonRef node, bool is_service, const Catalog& catalog,
                                           Problems& problems);

/// The node must have a type. The arguments must outlive the result.
[[nodiscard]] Subject subject_of(const SourceNode& node, const TreeSchema& schema);

}  // namespace graft::detail
