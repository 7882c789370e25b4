#pragma once

#include <optional>

#include <graft/compile.hpp>

#include "language/source/problems.hpp"
#include "types/catalog.hpp"

namespace graft::detail {

/// The built-ins, with the types of a nodes file. Without one, unknown types are taken for the game's.
[[nodiscard]] Catalog listed_types(const std::optional<NodesFile>& file, Problems& problems);

}  // namespace graft::detail
