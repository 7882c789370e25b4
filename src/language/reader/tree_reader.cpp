#include "language/reader/tree_reader.hpp"

#include <algorithm>
#include <array>

#include "language/reader/event_reader.hpp"
#include "language/reader/key_reader.hpp"
#include "language/reader/node_reader.hpp"
#include "language/schema/file_kind.hpp"

namespace graft::detail {

bool read_tree(SourceTree& tree, FileNames& names, TreeSchema& schema, Problems& problems) {
    const JsonRef file = tree.document->root();
    if (!check_format(file, problems) || !check_kind(file, FileKind::Tree, problems)) {
        return false;
    }
    if (file.find("type") && !file.find("root")) {
        problems.error(file.location(),
                       R"(a tree file needs the field "root"; put this node inside { "root": ... })");
        return false;
    }
    const Fields fields =
        schema.validator().fields(file, schema.validator().root(), {"a tree file"}, problems);
    tree.blackboard = read_keys(fields["blackboard"], schema, problems);
    tree.shared = read_keys(fields["shared"], schema, problems);
    tree.globals = read_keys(fields["globals"], schema, problems);
    if (fields["events"]) {
        tree.events = read_events(fields["events"], schema, problems);
    }
    tree.has_lost_keys = std::ranges::any_of(std::array{"blackboard", "shared", "globals", "events"},
                                             [&](const char* field) { return fields.was_lost(field); });
    tree.extent.parts += parts_of(tree.blackboard) + parts_of(tree.shared) + parts_of(tree.globals);
    if (!fields["root"]) {
        return false;
    }
    NodeReader reader{tree, names, schema, problems};
    reader.read_only_node(fields["root"], 1, tree.root);
    return !reader.has_stopped();
}

}  // namespace graft::detail
