#include "world/api/listed_types.hpp"

#include "language/schema/nodes_file.hpp"
#include "nodes/builtins.hpp"

namespace graft::detail {

Catalog listed_types(const std::optional<NodesFile>& file, Problems& problems) {
    Catalog catalog = builtin_catalog();
    catalog.advice_for_unknown_types = file ? "the game's graft.nodes.json lists no such type"
                                            : "list the game's own types in graft.nodes.json";
    if (!file) {
        catalog.assumes_unknown_types = true;
    } else if (const auto document = Document::parse(file->path, file->contents, problems)) {
        read_nodes_file(*document, catalog, problems);
    }
    return catalog;
}

}  // namespace graft::detail
