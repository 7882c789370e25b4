// graft.nodes.json: a game's types, written down for tools that run without the game.
#pragma once

#include <string_view>

#include "language/source/document.hpp"
#include "types/catalog.hpp"

namespace graft::detail {

inline constexpr std::string_view nodes_file_name = "graft.nodes.json";

[[nodiscard]] Json make_nodes_file_schema();

/// Lists the types that the game registered.
[[nodiscard]] std::string nodes_file_text(const Catalog& catalog);

/// Lists all types in the same form, with what Compiler::vocabulary_json() adds to them.
[[nodiscard]] Json write_all_types(const Catalog& catalog);

/// Adds the file's types to the catalog. They have no hooks: trees that use them compile, but cannot run.
void read_nodes_file(const Document& document, Catalog& catalog, Problems& problems);

}  // namespace graft::detail
