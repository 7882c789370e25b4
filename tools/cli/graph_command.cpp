#include <iostream>
#include <utility>

#include "commands.hpp"
#include "diagram.hpp"
#include "language/source/paths.hpp"
#include "load_catalog.hpp"
#include "scenario/game_types.hpp"
#include "world/observe/outline_builder.hpp"

namespace graft::cli {

ExitStatus graph_command(const std::string& tree, const std::string& format,
                         const std::optional<std::string>& nodes_file) {
    const std::string path = detail::normal_path(tree);
    auto catalog = load_catalog(nodes_file ? nodes_file : scenario::nearest_nodes_file(path));
    if (!catalog) {
        return BadInput;
    }
    detail::TreeLibrary library{std::move(*catalog), 0, {}};
    const detail::TreeLibrary::Loaded loaded = library.load(path);
    std::cerr << loaded.diagnostics;
    if (!loaded.tree) {
        return BadInput;
    }
    const auto write = format == "mermaid" ? write_mermaid : write_dot;
    write(draw(build_outline(library, *loaded.tree), !library.catalog().assumes_unknown_types), std::cout);
    return Fine;
}

}  // namespace graft::cli
