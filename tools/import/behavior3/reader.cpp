#include "import/behavior3/reader.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "import/literals.hpp"
#include "import/names.hpp"
#include "language/source/document.hpp"

namespace graft::importer::behavior3 {

namespace {

using detail::in_quotes;
using detail::JsonRef;

/// Text as it is, and any other value as JSON. Empty for null, and for what is not there.
std::string text_of(JsonRef value) {
    if (!value || value.json().is_null()) {
        return {};
    }
    return value.is_string() ? std::string{value.text().view()} : detail::to_text(value.json());
}

/// Old versions of the editor write "parameters"; "properties" win over them.
std::vector<Attribute> properties_of(JsonRef owner) {
    std::vector<Attribute> attributes;
    std::set<std::string_view> seen;
    for (const JsonRef group : {owner.find("properties"), owner.find("parameters")}) {
        for (const JsonRef field : group.is_object() ? group : JsonRef{}) {
            if (!field.name().empty() && seen.insert(field.name()).second) {
                attributes.push_back({std::string{field.name()}, text_of(field)});
            }
        }
    }
    check_port_count(owner.location(), attributes.size());
    return attributes;
}

/// The editor shows "<name>" in a title as that property's value.
std::string shown_title(std::string_view title, const Element& element) {
    constexpr std::size_t longest_shown = 80;
    std::string shown;
    for (std::size_t close = title.find('>'); close != std::string_view::npos; close = title.find('>')) {
        const std::string_view part = title.substr(0, close + 1);
        const std::size_t open = part.rfind('<');
        const auto value = open != std::string_view::npos
                               ? element.find(part.substr(open + 1, close - open - 1))
                               : std::nullopt;
        shown += value && value->size() <= longest_shown ? std::string{part.substr(0, open)}.append(*value)
                                                         : std::string{part};
        title.remove_prefix(part.size());
    }
    return shown.append(title);
}

bool is_stock_title(const std::string& title) {
    static const std::set<std::string_view> stock{"Repeat <maxLoop>x",     "Repeat Until Failure",
                                                  "Repeat Until Success",  "Max <maxTime>ms",
                                                  "Wait <milliseconds>ms", "Limit <maxLoop> Activations"};
    return stock.contains(title);
}

/// The editor gives each tree one, and that is the name of a node that runs the tree.
bool is_uuid(std::string_view name) {
    return name.size() == 36 && std::ranges::count(name, '-') == 4 &&
           name.find_first_not_of("0123456789abcdefABCDEF-") == std::string_view::npos;
}

std::vector<JsonRef> links_of(JsonRef node) {
    std::vector<JsonRef> links;
    const JsonRef children = node.find("children");
    if (!children.is_array() && !text_of(children).empty()) {
        throw Refusal{children.location(), R"("children" must be a list of ids)"};
    }
    for (const JsonRef link : children) {
        links.push_back(link);
    }
    if (links.empty() && !text_of(node.find("child")).empty()) {
        links.push_back(node.find("child"));
    }
    return links;
}

using TreeIndices = std::map<std::string, std::size_t>;

/// Turns one tree's table of nodes, which name their children by id, into nested elements.
class NodeTable {
public:
    NodeTable(JsonRef nodes, const TreeIndices& trees, const Models& models, Budget& budget)
        : trees_(trees), models_(models), budget_(budget) {
        if (!nodes.is_object() && !nodes.is_array()) {
            throw Refusal{nodes.location(), R"("nodes" must be an object that maps ids to nodes)"};
        }
        for (const JsonRef node : nodes) {
            entries_.emplace(nodes.is_object() ? std::string{node.name()} : text_of(node.find("id")),
                             Entry{node});
        }
    }

    Element follow(JsonRef link, std::size_t depth) {
        const auto found = entries_.find(text_of(link));
        if (found == entries_.end()) {
            throw Refusal{link.location(), "this tree has no node with the id " + in_quotes(text_of(link))};
        }
        Entry& entry = found->second;
        if (entry.is_on_chain) {
            throw Refusal{link.location(), "the node " + in_quotes(found->first) +
                                               " is below itself; nodes cannot form a cycle"};
        }
        budget_.spend_node(entry.node.location(), depth);
        Element element = describe(entry.node, found->first);
        budget_.spend_text(element.location, entry.node.as_written().size());
        entry.is_reached = entry.is_on_chain = true;
        for (const JsonRef child : links_of(entry.node)) {
            element.children.push_back(follow(child, depth + 1));
        }
        entry.is_on_chain = false;
        return element;
    }

    /// Warns once for each loose branch.
    void report_orphans(Report& report) const {
        std::set<std::string> have_parents;
        for (const auto& [id, entry] : entries_) {
            for (const JsonRef link : links_of(entry.node)) {
                have_parents.insert(text_of(link));
            }
        }
        for (const auto& [id, entry] : entries_) {
            if (!entry.is_reached && !have_parents.contains(id)) {
                report.warn(Element{.type = text_of(entry.node.find("name")),
                                    .location = entry.node.location(),
                                    .uuid = id},
                            "is not connected to the root, so it and any nodes below it are left out");
            }
        }
    }

private:
    struct Entry {
        JsonRef node;
        bool is_reached = false;
        bool is_on_chain = false;
    };

    [[nodiscard]] Element describe(JsonRef node, const std::string& id) const {
        Element element{.type = text_of(node.find("name")),
                        .location = node.location(),
                        .kind = text_of(node.find("category")),
                        .uuid = id,
                        .description = text_of(node.find("description")),
                        .attributes = properties_of(node)};
        if (!node.find("name").is_string() || element.type.empty()) {
            throw Refusal{node.location(), R"(a node needs a "name", as text)"};
        }
        const std::string title = text_of(node.find("title"));
        if (title != element.type && !is_stock_title(title)) {
            element.label = shown_title(title, element);
        }
        if (const auto model = models_.find(element.type); model != models_.end()) {
            element.description = element.description == model->second.description ? "" : element.description;
        } else if (const auto tree = trees_.find(element.type); tree != trees_.end()) {
            element.callee = tree->second;
        } else if (is_uuid(element.type)) {
            element.kind = "tree";
        }
        return element;
    }

    const TreeIndices& trees_;
    const Models& models_;
    Budget& budget_;
    std::map<std::string, Entry> entries_;
};

void read_models(JsonRef owner, Models& models) {
    for (const JsonRef declared : owner.find("custom_nodes")) {
        Model model{text_of(declared.find("category")), text_of(declared.find("description"))};
        for (Attribute& property : properties_of(declared)) {
            model.ports.push_back(
                {.name = std::move(property.name), .default_text = std::move(property.value)});
        }
        if (model.kind != "tree") {
            models.emplace(text_of(declared.find("name")), std::move(model));
        }
    }
}

std::vector<JsonRef> trees_in(JsonRef top) {
    if (top.find("nodes") && !top.find("trees")) {
        return {top};
    }
    std::vector<JsonRef> trees;
    for (const JsonRef item : top.is_array() ? top : top.find("trees")) {
        if (item.find("nodes")) {
            trees.push_back(item);
        } else if (!top.is_array()) {
            throw Refusal{item.location(), R"(a tree needs "nodes")"};
        }
    }
    return trees;
}

/// The tree that was open in the editor; failing that, the first that no other runs.
std::size_t choose_main(const Source& source, std::optional<std::size_t> selected, const Location& file) {
    const std::vector<bool> called = find_called(source);
    if (selected && source.trees[*selected].root) {
        return *selected;
    }
    for (const bool must_be_top : {true, false}) {
        for (std::size_t index = 0; index < source.trees.size(); ++index) {
            if (source.trees[index].root && !(must_be_top && called[index])) {
                return index;
            }
        }
    }
    throw Refusal{file,
                  R"(this file holds no tree: a Behavior3 tree has "nodes" and a "root" that names one, )"
                  "and a BehaviorTree.CPP file is XML"};
}

}  // namespace

Source read(const std::string& path, std::string_view bytes, Report& report) {
    detail::Problems problems;
    const auto document = detail::Document::parse(path, bytes, problems);
    if (problems.has_errors()) {
        throw Refusal{problems.diagnostics()};
    }
    const JsonRef wrapped = document->root().find("data");
    const JsonRef top = wrapped.is_object() ? wrapped : document->root();
    const std::vector<JsonRef> trees = trees_in(top);

    Source source;
    read_models(top, source.models);
    TreeIndices indices;
    for (std::size_t index = 0; index < trees.size(); ++index) {
        read_models(trees[index], source.models);
        indices.emplace(text_of(trees[index].find("id")), index);
    }
    Budget budget;
    for (const JsonRef json : trees) {
        const std::string title{trimmed(text_of(json.find("title")))};
        const bool is_untitled = title.empty() || detail::equal_ignoring_case(title, "A behavior tree");
        SourceTree tree{.name = is_untitled ? stem_of(path) : title,
                        .location = json.location(),
                        .description = text_of(json.find("description")),
                        .properties = properties_of(json)};
        NodeTable table{json.find("nodes"), indices, source.models, budget};
        if (!text_of(json.find("root")).empty()) {
            tree.root = table.follow(json.find("root"), 1);
        }
        table.report_orphans(report);
        source.trees.push_back(std::move(tree));
    }
    const auto selected = indices.find(text_of(top.find("selectedTree")));
    source.main = choose_main(
        source, selected != indices.end() ? std::optional{selected->second} : std::nullopt, top.location());
    return source;
}

}  // namespace graft::importer::behavior3
