#pragma once

#include <optional>
#include <string>

#include "types/catalog.hpp"

namespace graft::cli {

/// The built-ins, with the types of the nodes file if there is one. Its problems go to standard error, and
/// after an error the result is empty.
[[nodiscard]] std::optional<detail::Catalog> load_catalog(const std::optional<std::string>& nodes_file);

}  // namespace graft::cli
