#include "load_catalog.hpp"

#include <iostream>

#include "scenario/game_types.hpp"
#include "world/api/listed_types.hpp"

namespace graft::cli {

std::optional<detail::Catalog> load_catalog(const std::optional<std::string>& nodes_file) {
    detail::Problems problems;
    detail::Catalog catalog = detail::listed_types(scenario::read_nodes_file(nodes_file), problems);
    std::cerr << problems.diagnostics();
    if (problems.has_errors()) {
        return std::nullopt;
    }
    return catalog;
}

}  // namespace graft::cli
