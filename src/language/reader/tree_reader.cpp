#include "language/reader/tree_reader.hpp"

#include "language/reader/key_reader.hpp"
#include "language/reader/node_reader.hpp"
#include "language/schema/file_kind.hpp"

namespace graft::detail {

std::unique_ptr<const SourceTree> read_tree(const std::string& path, std::string_view bytes,
                                            TreeSchema& schema, Problems& problems) {
    auto tree = std::make_unique<SourceTree>();
    tree->document = Document::parse(path, bytes, problems);
    if (!tree->document || !check_format(tree->document->root(), problems)) {
        return nullptr;
    }
    const JsonRef file = tree->document->root();
    if (!check_kind(file, FileKind::Tree, problems)) {
        return nullptr;
    }
    if (file.find("type") && !file.find("root")) {
        problems.error(file.location(),
                       R"(a tree file needs the field "root"; put this node inside { "root": ... })");
        return nullptr;
    }
    const Fields fields =
        schema.validator().fields(file, schema.validator().root(), {"a tree file"}, problems);
    tree->blackboard = read_keys(fields["blackboard"], schema, problems);
    tree->globals = read_keys(fields["globals"], schema, problems);
    tree->has_lost_keys = fields.was_lost("blackboard") || fields.was_lost("globals");
    tree->extent.parts += parts_of(tree->blackboard) + parts_of(tree->globals);
    if (!fields["root"]) {
        return nullptr;
    }
    NodeReader reader{*tree, schema, problems};
    reader.read_only_node(fields["root"], 1, tree->root);
    return reader.has_stopped() ? nullptr : std::move(tree);
}

}  // namespace graft::detail
