#include "import/godot/tree_converter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/known.hpp"
#include "base/text.hpp"
#include "import/godot/expressions.hpp"
#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

/// Whether the node's name is its type's, as Godot gives it, with any number after it.
bool is_default_name(const Element& element) {
    const std::string& name = element.label;
    return name.substr(0, name.find_last_not_of("0123456789") + 1) == element.type;
}

}  // namespace

Argument rounded_seconds(double seconds) {
    return seconds_argument(std::round(seconds * 1e6) / 1e6);
}

Node TreeConverter::convert_tree() {
    const SourceTree& tree = source.trees[variables.tree()];
    for (const Attribute& variable : tree.properties) {
        declare(variable, tree);
    }
    Node root = tree.root ? convert(*tree.root) : empty_root(tree, report);
    if (root.disabled) {
        root = never_ticking(std::move(root), Status::Failure);
    }
    if (!set_up.empty()) {
        Node once = decorator("RunOnce", never_failing(composite("MemSequence", std::move(set_up))));
        once.comment = "Sets keys up";
        root = composite("MemSequence", list_of(std::move(once), std::move(root)));
    }
    root.services = std::move(services);
    return root;
}

void TreeConverter::declare(const Attribute& variable, const SourceTree& tree) {
    const Value first{variable.value};
    const bool is_node = variable.type == "entity" && first.constructor() == "NodePath";
    const Operand key = variables.own(variable.name, variable.type, is_node ? "" : variable.value);
    if (is_node && !first.string().value_or("").empty() && tree.root) {
        const std::string code = "get_node_or_null(" + json_string(first.string().value_or("")) + ')';
        Node fetch = never_failing(EngineExpression{}.action(code, *tree.root, key));
        if (variables.ledger().mapped.contains(detail::known(key.key))) {
            report.warn(tree.location, "the variable " + detail::in_quotes(variable.name) +
                                           " behaves differently: if its caller's is null at first, it gets "
                                           "the node at its own path here");
            fetch = composite("MemSelector", list_of(check_node(key.text + " != none"), std::move(fetch)));
        }
        set_up.push_back(std::move(fetch));
    }
    if (variable.type == "int" && variables.final_type(key) == "float") {
        report.warn(tree.location, "the variable " + detail::in_quotes(variable.name) +
                                       " behaves differently: it is also given floats, so its key is a float "
                                       "from the start, and divides as one");
    }
    const std::optional<Literal> literal = literal_of(first);
    if (!is_node && !first.is_null() && !(literal && literal->fits(variables.final_type(key)))) {
        report.warn(tree.location, "the variable " + detail::in_quotes(variable.name) +
                                       " behaves differently: its key cannot hold " +
                                       detail::in_quotes(variable.value) +
                                       ", so it starts with its type's default");
    }
}

Node TreeConverter::convert(const Element& element) {
    TaskProperties properties{element};
    // A parent that goes by weights reads this.
    properties.take("metadata/_weight_");
    const TaskProperties untouched = properties;
    Node node;
    try {
        node = element.is_custom ? custom(element, properties) : stock(element, properties);
        properties.report_left(node, report);
    } catch (const Unconvertible& why) {
        report.warn(element,
                    "is kept as a node for the game to register, because " + std::string{why.what()});
        TaskProperties all = untouched;
        node = custom(element, all);
    }
    label(node, element);
    node.disabled = element.is_disabled;
    return node;
}

/// A name becomes the `id`, which reloads and the debugger go by, unless it was used before.
void TreeConverter::label(Node& node, const Element& element) {
    constexpr std::size_t longest_id = 60;
    std::string comment;
    if (!element.label.empty() && !is_default_name(element)) {
        const bool can_be_id = node.id.empty() && element.label.size() <= longest_id &&
                               detail::printable(element.label) == element.label;
        (can_be_id && ids_.insert(element.label).second ? node.id : comment) = element.label;
    }
    add_line(comment, element.description);
    add_line(comment, node.comment);
    node.comment = comment;
}

std::vector<Node> TreeConverter::children_of(const Element& element) {
    std::vector<Node> children;
    children.reserve(element.children.size());
    ancestors.push_back(&element);
    for (const Element& child : element.children) {
        children.push_back(convert(child));
    }
    ancestors.pop_back();
    return children;
}

Node TreeConverter::only_child(const Element& element) {
    std::vector<Node> children = children_of(element);
    bool has_one = false;
    for (std::size_t index = 0; index < children.size(); ++index) {
        if (!children[index].disabled && std::exchange(has_one, true)) {
            report.warn(element.children[index],
                        "never runs, since its parent takes one child, so it is disabled");
            children[index].disabled = true;
        }
    }
    return children.size() == 1 ? std::move(children[0]) : composite("MemSequence", std::move(children));
}

Node TreeConverter::shuffled_sequence(std::vector<Node> children) {
    for (Node& child : children) {
        const bool is_disabled = std::exchange(child.disabled, false);
        std::string weight = std::exchange(child.weight_json, {});
        child = decorator("Inverter", std::move(child));
        child.disabled = is_disabled;
        child.weight_json = std::move(weight);
    }
    Node node =
        decorator("Inverter", composite("RandomSelector", std::move(children), {flag_argument("fallback")}));
    node.comment = "A sequence in random order";
    return node;
}

Node TreeConverter::unfinished(const Element& element, TaskProperties& properties, const std::string& lack) {
    report.warn(element, "has no " + lack + ", so it fails, as it does in its own library");
    properties.take_with_prefix("");
    Node node = always(Status::Failure);
    node.comment = element.type + " with no " + lack;
    for (const Attribute& attribute : element.attributes) {
        add_line(node.comment, attribute.as_comment());
    }
    return node;
}

Node TreeConverter::beside_idle_children(const Element& element, Node node) {
    if (element.children.empty()) {
        return node;
    }
    if (!std::ranges::all_of(element.children, &Element::is_disabled)) {
        report.warn(element, "never runs its children, so they are disabled");
    }
    std::vector<Node> members = children_of(element);
    for (Node& member : members) {
        member.disabled = true;
    }
    members.push_back(std::move(node));
    return composite("MemSequence", std::move(members));
}

Node TreeConverter::custom(const Element& element, TaskProperties& properties) {
    const auto model = source.models.find(element.type);
    Node node =
        game_node(element.type, model != source.models.end() ? model->second.kind : element.kind, element);
    for (const Attribute* property : properties.take_with_prefix("")) {
        node.params.push_back(param_for(element, *property));
    }
    // By LimboAI's convention, these name variables.
    const bool names_variables = source.trees[variables.tree()].library == Library::LimboAi;
    const auto mention = [&](const std::string& name, const std::string& json) {
        const std::string variable =
            names_variables && name.ends_with("_var") ? text_of_json(json).value_or("") : "";
        if (!variable.empty()) {
            variables.ledger().named_to_scripts.insert(detail::known(variables.variable(variable).key));
        }
    };
    for (const Argument& param : node.params) {
        mention(param.name, param.text);
    }
    for (const Port& port : model != source.models.end() ? model->second.ports : std::vector<Port>{}) {
        mention(port.name, element.find(port.name) ? "" : port.default_json);
    }
    node.children = children_of(element);
    // A decorator's child cannot be disabled, so the child's place is taken.
    if (node.children.size() == 1 && node.children[0].disabled) {
        node.children[0] = never_ticking(std::move(node.children[0]), Status::Failure);
    }
    return node;
}

Argument TreeConverter::param_for(const Element& element, const Attribute& property) {
    std::string name = property.name;
    std::ranges::replace(name, '/', '_');
    const Operand value = variables.operand(property);
    if (value.key) {
        return {name, Argument::Form::Key, value.text, variables.final_type(value)};
    }
    if (const std::optional<Literal> literal = value.literal()) {
        const auto model = source.models.find(element.type);
        const Port* const port = model != source.models.end() ? model->second.find(name) : nullptr;
        const std::string declared =
            port != nullptr && literal->fits(port->type) ? port->type : literal->type;
        return {name, Argument::Form::Json, literal->json, declared.empty() ? "string[]" : declared};
    }
    report.warn(element, "has a value for " + detail::in_quotes(property.name) +
                             " that no param can hold, so it is given as Godot's text for it");
    return text_argument(name, property.value);
}

}  // namespace graft::importer::godot
