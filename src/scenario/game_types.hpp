// What tools know of a game without running it.
#pragma once

#include <optional>
#include <string>

#include <graft/compile.hpp>
#include <graft/registry.hpp>

#include "language/source/problems.hpp"
#include "types/catalog.hpp"

namespace graft::scenario {

/// The graft.nodes.json in the file's folder, or the nearest above it.
[[nodiscard]] std::optional<std::string> nearest_nodes_file(const std::string& file);

/// The built-ins, with the types of a nodes file. Without one, unknown types are taken for the game's.
[[nodiscard]] detail::Catalog catalog_for(const std::optional<std::string>& nodes_file,
                                          detail::Problems& problems);

/// A compiler for those types.
[[nodiscard]] Compiler compiler_for(detail::Catalog catalog);

}  // namespace graft::scenario
