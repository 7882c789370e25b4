#include "import/behavior3/reader.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "import/behavior3/converter.hpp"
#include "import/behavior3/links.hpp"
#include "import/literals.hpp"
#include "import/names.hpp"
#include "language/source/document.hpp"

namespace graft::importer::behavior3 {

namespace {

using detail::in_quotes;
using detail::JsonRef;

constexpr const char* no_tree =
    R"(this file holds no tree: one of Behavior3 has "nodes" and a "root" that names one, )"
    "one of BehaviorTree.CPP is XML, and one of LimboAI or Beehave is a .tres or a .tscn";

/// Text as it is, and any other value as JSON. Empty for null, and for what is not there.
std::string text_of(JsonRef value) {
    if (!value || value.json().is_null()) {
        return {};
    }
    return value.is_string() ? std::string{value.text().view()} : detail::to_text(value.json());
}

/// Old versions of the editor write "parameters"; "properties" win over them.
std::vector<Attribute> properties_of(JsonRef owner, Report& report) {
    std::vector<Attribute> attributes;
    std::map<std::string_view, std::string> seen{{"", ""}};
    for (const JsonRef group : {owner.find("properties"), owner.find("parameters")}) {
        for (const JsonRef field : group) {
            const auto [first, is_new] = seen.try_emplace(field.name(), text_of(field));
            if (is_new) {
                attributes.push_back(
                    {std::string{field.name()}, first->second, field.is_string() ? "string" : ""});
            } else if (first->second != text_of(field)) {
                report.warn(field.location(), "this value is left out, because " +
                                                  (field.name().empty() ? "it has no name"
                                                                        : R"("properties" has another for )" +
                                                                              in_quotes(field.name())));
            }
        }
    }
    check_port_count(owner.location(), attributes.size());
    return attributes;
}

/// Editors differ in what they call the field, and in its letter case.
std::string category_of(JsonRef node) {
    for (const std::string_view field : {"category", "type", "kind"}) {
        for (const char* const kind : {"action", "condition", "decorator", "composite", "tree"}) {
            if (detail::equal_ignoring_case(trimmed(text_of(node.find(field))), kind)) {
                return kind;
            }
        }
    }
    return {};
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

/// Turns one tree's table of nodes, which name their children by id, into nested elements.
class NodeTable {
public:
    NodeTable(JsonRef nodes, const Models& models, Budget& budget, Report& report)
        : models_(models), budget_(budget), report_(report) {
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
    void report_orphans() const {
        std::set<std::string> have_parents;
        for (const auto& [id, entry] : entries_) {
            for (const JsonRef link : links_of(entry.node)) {
                have_parents.insert(text_of(link));
            }
        }
        for (const auto& [id, entry] : entries_) {
            if (!entry.is_reached && !have_parents.contains(id)) {
                report_.warn(Element{.type = text_of(entry.node.find("name")),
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
                        .kind = category_of(node),
                        .uuid = id,
                        .description = text_of(node.find("description")),
                        .attributes = properties_of(node, report_)};
        if (!node.find("name").is_string() || element.type.empty()) {
            throw Refusal{node.location(), R"(a node needs a "name", as text)"};
        }
        const std::string title = text_of(node.find("title"));
        if (title != element.type && !is_stock_title(title)) {
            element.label = shown_title(title, element);
        }
        const auto model = models_.find(element.type);
        if (model != models_.end() && element.description == model->second.description) {
            element.description.clear();
        }
        element.is_custom = model != models_.end() || !is_stock(element.type);
        return element;
    }

    const Models& models_;
    Budget& budget_;
    Report& report_;
    std::map<std::string, Entry> entries_;
};

void read_model(JsonRef declared, Models& models, Report& report) {
    Model model{category_of(declared), text_of(declared.find("description"))};
    for (Attribute& property : properties_of(declared, report)) {
        model.ports.push_back({.name = std::move(property.name), .default_text = std::move(property.value)});
    }
    if (model.kind != "tree") {
        std::string& kind = models.try_emplace(text_of(declared.find("name")), model).first->second.kind;
        // The first editors had no conditions, so their files call each one an action.
        kind = kind.empty() || model.kind == "condition" ? model.kind : kind;
    }
}

/// An export of a tree, a project, or a list of trees or of node types.
struct Export {
    std::unique_ptr<const detail::Document> document;
    JsonRef top{};
    std::vector<JsonRef> trees{};
};

Export open_export(const InputFile& file, Models& models, Report& report) {
    detail::Problems problems;
    Export opened{detail::Document::parse(file.path, file.bytes, problems)};
    if (problems.has_errors()) {
        throw Refusal{problems.diagnostics()};
    }
    const JsonRef wrapped = opened.document->root().find("data");
    const JsonRef top = opened.top = wrapped.is_object() ? wrapped : opened.document->root();
    std::vector<JsonRef> declarations;
    const auto take = [&](JsonRef item) {
        for (const JsonRef declared : item.find("custom_nodes")) {
            declarations.push_back(declared);
        }
        if (item.find("nodes") && !item.find("trees") && (item.find("root") || !file.was_found)) {
            opened.trees.push_back(item);
        } else if (item.find("name") && item.find("category") && !category_of(item).empty()) {
            declarations.push_back(item);
        }
    };
    take(top);
    for (const JsonRef item : top.is_array() ? top : top.find("trees")) {
        if (!top.is_array() && !item.find("nodes")) {
            throw Refusal{item.location(), R"(a tree needs "nodes")"};
        }
        take(item);
    }
    if (opened.trees.empty() && declarations.empty() && !file.was_found) {
        throw Refusal{top.location(), no_tree};
    }
    for (const JsonRef declared : declarations) {
        read_model(declared, models, report);
    }
    return opened;
}

SourceTree read_tree(JsonRef json, const Models& models, Budget& budget, Report& report) {
    const std::string title{trimmed(text_of(json.find("title")))};
    const bool is_untitled = title.empty() || detail::equal_ignoring_case(title, "A behavior tree") ||
                             title == "The behavior tree";
    SourceTree tree{.library = Library::Behavior3,
                    .name = is_untitled ? stem_of(json.location().file) : title,
                    .location = json.location(),
                    .description = text_of(json.find("description")),
                    .properties = properties_of(json, report)};
    NodeTable table{json.find("nodes"), models, budget, report};
    if (!text_of(json.find("root")).empty()) {
        tree.root = table.follow(json.find("root"), 1);
    }
    table.report_orphans();
    return tree;
}

}  // namespace

Source read(const InputFiles& inputs, Report& report) {
    Source source;
    std::vector<Export> exports;
    for (const InputFile& file : inputs) {
        exports.push_back(open_export(file, source.models, report));
    }
    Budget budget;
    std::vector<std::string> ids;
    std::optional<std::size_t> main;
    for (const Export& opened : exports) {
        for (const JsonRef json : opened.trees) {
            source.trees.push_back(read_tree(json, source.models, budget, report));
            ids.push_back(text_of(json.find("id")));
            const bool was_open =
                !ids.back().empty() && ids.back() == text_of(opened.top.find("selectedTree"));
            if (!main && was_open && source.trees.back().root) {
                main = ids.size() - 1;
            }
        }
    }
    link_trees(source, ids, report);
    main = main ? main : first_top_tree(source);
    if (!main) {
        throw Refusal{exports[0].top.location(), no_tree};
    }
    source.main = *main;
    return source;
}

}  // namespace graft::importer::behavior3
