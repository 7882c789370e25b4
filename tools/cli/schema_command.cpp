#include <iostream>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "language/schema/nodes_file.hpp"
#include "language/schema/tree_schema.hpp"
#include "load_catalog.hpp"
#include "scenario/scenario.hpp"

namespace graft::cli {

ExitStatus schema_command(const std::string& kind, const std::optional<std::string>& nodes_file) {
    if (nodes_file && kind != "tree") {
        std::cerr << "graft: error: --nodes goes only with the schema of trees\n";
        return WrongCall;
    }
    detail::Json schema;
    if (kind == "scenario") {
        schema = scenario::make_scenario_schema();
    } else if (kind == "nodes") {
        schema = detail::make_nodes_file_schema();
    } else if (const auto catalog = load_catalog(nodes_file)) {
        schema = make_tree_schema(*catalog);
    } else {
        return BadInput;
    }
    std::cout << detail::to_text(schema, 2) << '\n';
    return Fine;
}

}  // namespace graft::cli
