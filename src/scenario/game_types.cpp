#include "scenario/game_types.hpp"

#include <filesystem>
#include <system_error>
#include <utility>

#include "language/schema/nodes_file.hpp"
#include "language/source/paths.hpp"
#include "nodes/builtins.hpp"

namespace graft::scenario {

std::optional<std::string> nearest_nodes_file(const std::string& file) {
    std::error_code error;
    std::filesystem::path folder =
        std::filesystem::absolute(detail::to_native(file), error).lexically_normal();
    std::string relative{detail::nodes_file_name};
    while (folder.has_relative_path()) {
        folder = folder.parent_path();
        if (std::filesystem::exists(folder / detail::nodes_file_name, error)) {
            return detail::path_beside(file, relative);
        }
        relative.insert(0, "../");
    }
    return std::nullopt;
}

detail::Catalog catalog_for(const std::optional<std::string>& nodes_file, detail::Problems& problems) {
    detail::Catalog catalog = detail::builtin_catalog();
    catalog.advice_for_unknown_types = nodes_file ? "the game's graft.nodes.json lists no such type"
                                                  : "list the game's own types in graft.nodes.json";
    if (!nodes_file) {
        catalog.assumes_unknown_types = true;
    } else if (const auto document = detail::Document::open(*nodes_file, problems)) {
        read_nodes_file(*document, catalog, problems);
    }
    return catalog;
}

Compiler compiler_for(detail::Catalog catalog) {
    Registry<> registry;
    detail::Access::core(registry) = std::move(catalog);
    return Compiler{registry};
}

}  // namespace graft::scenario
