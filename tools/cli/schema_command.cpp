#include <iostream>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "scenario/game_types.hpp"
#include "scenario/scenario.hpp"
#include "schema/nodes_file.hpp"
#include "schema/tree_schema.hpp"

namespace graft::cli {

ExitStatus schema_command(const std::string& kind, const std::optional<std::string>& nodes_file) {
    detail::Problems problems;
    detail::Json schema;
    if (kind == "scenario") {
        schema = scenario::make_scenario_schema();
    } else if (kind == "nodes") {
        schema = detail::make_nodes_file_schema();
    } else {
        schema = make_tree_schema(scenario::catalog_for(nodes_file, problems));
    }
    std::cerr << problems.diagnostics();
    if (problems.has_errors()) {
        return BadInput;
    }
    if (!(std::cout << detail::to_text(schema, 2) << '\n' << std::flush)) {
        std::cerr << "graft: error: cannot write the schema\n";
        return BadInput;
    }
    return Fine;
}

}  // namespace graft::cli
