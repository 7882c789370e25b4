#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "language/reader/source_tree.hpp"
#include "language/schema/tree_schema.hpp"

namespace graft::detail {

/// Reports every problem of shape. It gives a tree even then, so that the compiler can look for more; null
/// only when there is nothing to go on.
[[nodiscard]] std::unique_ptr<const SourceTree> read_tree(const std::string& path, std::string_view bytes,
                                                          TreeSchema& schema, Problems& problems);

}  // namespace graft::detail
