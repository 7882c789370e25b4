#include "import/btcpp/elements.hpp"

#include <map>
#include <set>

#include "base/text.hpp"
#include "import/btcpp/ports.hpp"
#include "import/literals.hpp"
#include "import/names.hpp"
#include "import/report.hpp"

namespace graft::importer::btcpp {

namespace {

/// Empty for a tag that is itself a type.
std::string kind_of_tag(std::string_view tag) {
    static const std::map<std::string_view, std::string> kinds{
        {"Action", "action"},     {"Condition", "condition"}, {"Decorator", "decorator"},
        {"Control", "composite"}, {"SubTree", "tree"},        {"Subtree", "tree"},
        {"SubTreePlus", "tree"}};
    const auto found = kinds.find(tag);
    return found != kinds.end() ? found->second : "";
}

std::vector<pugi::xml_node> elements_in(pugi::xml_node parent) {
    std::vector<pugi::xml_node> elements;
    for (const pugi::xml_node child : parent.children()) {
        if (child.type() == pugi::node_element) {
            elements.push_back(child);
        }
    }
    return elements;
}

bool is_new_in_format_4(pugi::xml_node xml) {
    static const std::set<std::string_view> names{
        "SequenceWithMemory", "Script",        "ScriptCondition", "Precondition", "RunOnce", "ParallelAll",
        "success_count",      "failure_count", "_autoremap",      "_skipIf",      "_while",  "_successIf",
        "_failureIf",         "_onSuccess",    "_onFailure",      "_post"};
    const auto is_new = [](pugi::xml_attribute attribute) { return names.contains(attribute.name()); };
    return names.contains(xml.name()) || !xml.find_attribute(is_new).empty();
}

std::string required_id(const XmlFile& file, pugi::xml_node xml) {
    std::string id = xml.attribute("ID").value();
    if (id.empty()) {
        throw Refusal{file.locate(xml), '<' + std::string{xml.name()} + R"(> needs an "ID")"};
    }
    return id;
}

void read_attributes(pugi::xml_node xml, Element& element) {
    std::set<std::string_view> seen;
    for (const pugi::xml_attribute attribute : xml.attributes()) {
        const std::string_view name = attribute.name();
        if (!seen.insert(name).second) {
            throw Refusal{element.location,
                          subject_of(element) + " has the attribute " + detail::in_quotes(name) + " twice"};
        }
        if (name == "name") {
            element.label = element.type == attribute.value() ? "" : attribute.value();
        } else if (name == "_description") {
            add_line(element.description, trimmed(attribute.value()));
        } else if (name != "ID" || element.kind.empty() || element.kind == "tree") {
            element.attributes.push_back({attribute.name(), attribute.value()});
        }
    }
}

Element read_element(const XmlFile& file, pugi::xml_node xml, std::size_t depth, Budget& budget) {
    Element element{.type = xml.name(),
                    .location = file.locate(xml),
                    .kind = kind_of_tag(xml.name()),
                    .description = comments_before(xml)};
    budget.spend_node(element.location, depth);
    if (!element.kind.empty()) {
        const std::string id = required_id(file, xml);
        element.type = element.kind == "tree" ? element.type : id;
    }
    read_attributes(xml, element);
    for (const pugi::xml_node child : elements_in(xml)) {
        if (element.kind != "tree") {
            element.children.push_back(read_element(file, child, depth + 1, budget));
        } else if (std::string_view{child.name()} == "remap") {
            element.attributes.push_back(
                {child.attribute("internal").value(), child.attribute("external").value()});
        } else {
            throw Refusal{file.locate(child),
                          subject_of(element) + " runs another tree, so it takes no children"};
        }
    }
    check_port_count(element.location, element.attributes.size());
    return element;
}

}  // namespace

int format_of(const XmlFile& file, int outer_format) {
    const std::string_view stated = trimmed(file.root().attribute("BTCPP_format").value());
    if (stated.empty() && outer_format != 0) {
        return outer_format;
    }
    if (stated.empty()) {
        return file.root().find_node(is_new_in_format_4).empty() ? 3 : 4;
    }
    const std::string_view major = stated.substr(0, stated.find('.'));
    if (major != "3" && major != "4") {
        throw Refusal{file.locate(file.root()),
                      "BTCPP_format must be 3 or 4, not " + detail::in_quotes(stated)};
    }
    return major == "3" ? 3 : 4;
}

void read_models(const XmlFile& file, pugi::xml_node list, Models& models) {
    for (const pugi::xml_node xml : elements_in(list)) {
        Model model{kind_of_tag(xml.name()), single_spaced(xml.child_value("description"))};
        for (const pugi::xml_node metadata : xml.child("MetadataFields").children()) {
            add_line(model.description, single_spaced(metadata.attribute("description").value()));
        }
        for (const pugi::xml_node port : elements_in(xml)) {
            const std::string_view tag = port.name();
            const std::string name = port.attribute("name").value();
            if (!tag.ends_with("_port") || name.empty() || model.find(name) != nullptr) {
                continue;
            }
            const pugi::xml_attribute given_default = port.attribute("default");
            model.ports.push_back(
                {name, value_type_for(port.attribute("type").value()),
                 given_default.empty() ? std::nullopt : std::optional<std::string>{given_default.value()},
                 single_spaced(port.child_value()), tag != "input_port"});
            check_port_count(file.locate(xml), model.ports.size());
        }
        if (!model.kind.empty()) {
            models.insert_or_assign(xml.attribute("ID").value(), std::move(model));
        }
    }
}

SourceTree read_tree(const XmlFile& file, pugi::xml_node xml, int format, Budget& budget) {
    SourceTree tree{.library = Library::BehaviorTreeCpp,
                    .name = xml.attribute("ID").value(),
                    .location = file.locate(xml),
                    .format = format};
    if (tree.name.empty()) {
        tree.name = stem_of(file.path());
    }
    if (xml == file.root().child("BehaviorTree")) {
        tree.description = comments_before(file.root());
    }
    add_line(tree.description, comments_before(xml));
    add_line(tree.description, trimmed(xml.attribute("_description").value()));

    // Early versions of Groot wrote their own top node too.
    const std::vector<pugi::xml_node> roots =
        elements_in(xml.child("Root").empty() ? xml : xml.child("Root"));
    if (roots.size() > 1) {
        throw Refusal{file.locate(roots[1]), "the tree " + detail::in_quotes(tree.name) +
                                                 " has a root already; put its nodes in a <Sequence>"};
    }
    if (!roots.empty()) {
        tree.root = read_element(file, roots[0], 1, budget);
    }
    return tree;
}

}  // namespace graft::importer::btcpp
