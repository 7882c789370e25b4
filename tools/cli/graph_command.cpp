#include <iostream>
#include <sstream>
#include <string>
#include <utility>

#include <graft/compile.hpp>

#include "commands.hpp"
#include "diagram.hpp"
#include "disk/disk_paths.hpp"
#include "scenario/game_types.hpp"

namespace graft::cli {

ExitStatus graph_command(const std::string& tree, const std::string& format,
                         const std::optional<std::string>& nodes_file) {
    const std::string path = detail::disk_path(tree);
    const auto types =
        scenario::read_nodes_file(nodes_file ? nodes_file : scenario::nearest_nodes_file(path));
    const Compiler compiler = Compiler::without_game(types);
    std::cerr << compiler.diagnostics();
    if (compiler.diagnostics().has_errors()) {
        return BadInput;
    }
    const CompileResult result = compiler.compile(path);
    std::cerr << result.diagnostics();
    if (!result) {
        return BadInput;
    }
    const Diagram diagram = draw(result.outline(), types.has_value());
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
