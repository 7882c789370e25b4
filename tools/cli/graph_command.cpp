#include <iostream>
#include <sstream>
#include <string>
#include <utility>

#include <graft/compile.hpp>

#include "commands.hpp"
#include "diagram.hpp"
#include "language/source/paths.hpp"
#include "load_catalog.hpp"
#include "scenario/game_types.hpp"

namespace graft::cli {

ExitStatus graph_command(const std::string& tree, const std::string& format,
                         const std::optional<std::string>& nodes_file) {
    const std::string path = detail::disk_path(tree);
    auto catalog = load_catalog(nodes_file ? nodes_file : scenario::nearest_nodes_file(path));
    if (!catalog) {
        return BadInput;
    }
    const bool knows_types = !catalog->assumes_unknown_types;
    const CompileResult result = scenario::compiler_for(std::move(*catalog)).compile(path);
    std::cerr << result.diagnostics();
    if (!result) {
        return BadInput;
    }
    const Diagram diagram = draw(result.outline(), knows_types);
    if (format != "mermaid") {
        write_dot(diagram, std::cout);
        return Fine;
    }
    std::ostringstream out;
    write_mermaid(diagram, out);
    const std::string text = std::move(out).str();
    std::cout << text;
    for (const std::string& warning : mermaid_warnings(diagram, text)) {
        std::cerr << "graft: warning: " << warning << '\n';
    }
    return Fine;
}

}  // namespace graft::cli
