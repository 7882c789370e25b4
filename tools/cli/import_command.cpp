#include <iostream>

#include "commands.hpp"
#include "import/importer.hpp"

namespace graft::cli {

ExitStatus import_command(const importer::Request& request) {
    const std::optional<std::string> main_tree = importer::import_trees(request, std::cerr);
    if (!main_tree) {
        return BadInput;
    }
    std::cout << *main_tree << '\n';
    return Fine;
}

}  // namespace graft::cli
