// The ports of the game's own nodes, and the remapping of subtrees.
#include "base/known.hpp"
#include "base/text.hpp"
#include "import/btcpp/ports.hpp"
#include "import/btcpp/tree_converter.hpp"
#include "import/literals.hpp"
#include "language/expr/lexer.hpp"

namespace graft::importer::btcpp {

namespace {

const Model& model_of(const Source& source, std::string_view type) {
    static const Model undeclared;
    const auto found = source.models.find(type);
    return found != source.models.end() ? found->second : undeclared;
}

/// The element's ports: names that start with "_" are the library's own.
std::vector<Attribute> ports_of(const Element& element) {
    std::vector<Attribute> ports = element.attributes;
    std::erase_if(ports, [&](const Attribute& attribute) {
        return attribute.name.empty() || attribute.name.starts_with('_') ||
               (element.kind == "tree" && attribute.name == "ID");
    });
    return ports;
}

}  // namespace

Converted TreeConverter::custom(const Element& element) {
    const bool is_call = element.kind == "tree";
    const std::string type{is_call ? detail::known(element.find("ID")) : element.type};
    if (is_call) {
        report_.warn(element, "runs the tree " + detail::in_quotes(type) +
                                  ", which is in none of these files, so it is kept "
                                  "as an action of that name; <include> its file to get a SubTree");
    }
    const Model& model = model_of(workshop_.source, type);
    Node node = game_node(type, model.kind.empty() ? element.kind : model.kind, element);
    std::vector<Attribute> given = ports_of(element);
    for (const Port& port : model.ports) {
        if (port.default_text && entry_named_by(*port.default_text, port.name) && !element.find(port.name)) {
            given.push_back({port.name, *port.default_text});
        }
    }
    for (const Attribute& attribute : given) {
        node.params.push_back(port_argument(element, model.find(attribute.name), attribute));
    }
    spend_on(node.params, element);
    node.children = children_never_skipped(element);
    report_unused(element, nullptr, node);
    return {std::move(node)};
}

Argument TreeConverter::port_argument(const Element& element, const Port* port, const Attribute& given) {
    std::optional<std::string_view> entry = entry_named_by(given.value, given.name);
    if (!entry && port != nullptr && port->is_output && is_old_ && detail::is_key_name(given.value)) {
        entry = given.value;
    }
    const KeyTable::Id neighbours = keys_.port(element.type, given.name);
    if (!entry) {
        keys_.offer(neighbours, type_suggested_by(given.value), Evidence::Hint);
        return {given.name, Argument::Form::Text, given.value};
    }
    const KeyTable::Id key = keys_.entry(tree_, *entry);
    keys_.note_written(key);
    if (port != nullptr && !port->type.empty()) {
        keys_.offer(key, port->type, Evidence::Declared);
    } else {
        keys_.offer(neighbours, keys_.known_type(key), Evidence::Hint);
        keys_.offer(key, keys_.known_type(neighbours), Evidence::Hint);
    }
    return {given.name, Argument::Form::Key, keys_.name(key), keys_.type(key)};
}

Converted TreeConverter::call(Task task) {
    const Element& element = task.element;
    const std::size_t callee = detail::known(element.callee);
    const bool shares_all = is_set(element, "__shared_blackboard");
    const bool shares = shares_all || is_set(element, "_autoremap") || is_set(element, "__autoremap");
    // In format 3, only SubTreePlus takes literals: other values name entries, without braces.
    const bool takes_names = is_old_ && element.type != "SubTreePlus";

    std::vector<Attribute> given = shares_all ? std::vector<Attribute>{} : ports_of(element);
    for (const Port& port : model_of(workshop_.source, workshop_.source.trees[callee].name).ports) {
        if (!port.name.starts_with('_')) {
            keys_.offer(keys_.entry(callee, port.name), port.type, Evidence::Declared);
        }
        if (!is_old_ && !shares && !port.name.starts_with('_') && !port.default_text.value_or("").empty()) {
            given.push_back({port.name, *port.default_text});
        }
    }
    Arguments params;
    std::set<std::string> remapped;
    for (const Attribute& attribute : given) {
        const bool is_first = remapped.insert(attribute.name).second;
        if (auto argument = is_first ? remap(element, attribute, takes_names) : std::nullopt) {
            params.push_back(*std::move(argument));
        }
    }
    for (const KeyTable::Id inner : keys_.entries_of(callee)) {
        const std::string& name = keys_.source_name(inner);
        const bool is_shared = shares_all || name.starts_with('@') || (shares && !name.starts_with('_'));
        if (is_shared && !remapped.contains(name)) {
            params.push_back(shared_key(inner, name));
        }
    }
    spend_on(params, element);
    workshop_.budget.spend_text(element.location, keys_.entries_of(callee).size());
    return skipped_as(task, subtree_node(workshop_.trees[callee], std::move(params)), workshop_.skips[callee],
                      Status::Success);
}

std::optional<Argument> TreeConverter::remap(const Element& element, const Attribute& given, bool is_name) {
    const KeyTable::Id inner = keys_.entry(detail::known(element.callee), given.name);
    if (given.value.empty()) {
        return std::nullopt;
    }
    keys_.note_written(inner);
    if (const auto entry = entry_named_by(given.value, given.name); entry || is_name) {
        return shared_key(inner, entry.value_or(given.value));
    }
    keys_.offer(inner, type_suggested_by(given.value), Evidence::Text);
    if (auto json = literal_as(given.value, keys_.type(inner))) {
        return Argument{keys_.name(inner), Argument::Form::Json, *std::move(json)};
    }
    report_.differs(element, "its " + detail::in_quotes(given.name) + " keeps its default, because " +
                                 detail::in_quotes(given.value) + " is not " +
                                 detail::with_article(keys_.type(inner)));
    return std::nullopt;
}

void TreeConverter::spend_on(const Arguments& params, const Element& element) {
    for (const Argument& param : params) {
        workshop_.budget.spend_text(element.location,
                                    sizeof(Argument) + param.name.size() + param.text.size());
    }
}

Argument TreeConverter::shared_key(KeyTable::Id inner, std::string_view outer_name) {
    const KeyTable::Id outer = keys_.entry(tree_, outer_name);
    keys_.join(inner, outer);
    return {keys_.name(inner), Argument::Form::Key, keys_.name(outer)};
}

}  // namespace graft::importer::btcpp
