#pragma once

#include "types/catalog.hpp"

namespace graft::detail {

/// A catalog of the built-in nodes.
[[nodiscard]] Catalog builtin_catalog();

}  // namespace graft::detail
