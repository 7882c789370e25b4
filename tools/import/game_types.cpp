#include "import/game_types.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/known.hpp"
#include "base/text.hpp"
#include "import/literals.hpp"
#include "import/tree_text.hpp"

namespace graft::importer {

namespace {

using Nodes = std::vector<Node*>;

/// One param of one type, wherever it is given.
struct PortUses {
    Port port;
    std::vector<Argument*> arguments{};
    const Element* first_user = nullptr;

    [[nodiscard]] bool can_be(const std::string& type) const {
        return std::ranges::all_of(arguments, [&](const Argument* argument) {
            if (argument->form != Argument::Form::Text) {
                return argument->type == type ||
                       (!port.is_output && argument->type == "int" && type == "float");
            }
            return argument->text.empty() || (!port.is_output && literal_as(argument->text, type));
        });
    }

    [[nodiscard]] std::string type_from_uses() const {
        std::string of_keys;
        std::string of_literals;
        for (const Argument* argument : arguments) {
            if (argument->form != Argument::Form::Text) {
                of_keys = common_type(of_keys, argument->type);
            } else {
                of_literals = common_type(of_literals, type_suggested_by(argument->text));
            }
        }
        const std::string_view of_default = port.default_text ? type_suggested_by(*port.default_text) : "";
        if (of_literals.empty() || is_number_type(of_default)) {
            of_literals = common_type(of_literals, of_default);
        }
        const std::string type =
            of_keys.empty() || (of_keys == "int" && of_literals == "float") ? of_literals : of_keys;
        return type.empty() ? "string" : type;
    }

    /// With no `type`, each literal is what it looks like. Editors write empty text for "not set".
    void write_literals(const std::string& type) const {
        for (Argument* argument : arguments) {
            const bool is_unset = argument->text.empty() && (type != "string" || port.is_output);
            if (argument->form == Argument::Form::Text && !is_unset) {
                argument->text = detail::known(
                    literal_as(argument->text, type.empty() ? type_suggested_by(argument->text) : type));
                argument->form = Argument::Form::Json;
            }
        }
    }
};

std::vector<PortUses> gather_ports(const Nodes& nodes, const Model& model) {
    std::vector<PortUses> ports;
    std::map<std::string, std::size_t> places;
    const auto place_of = [&](const Port& port) -> PortUses& {
        const auto [place, is_new] = places.try_emplace(port.name, ports.size());
        return is_new ? ports.emplace_back(PortUses{port}) : ports[place->second];
    };
    std::ranges::for_each(model.ports, place_of);
    for (Node* node : nodes) {
        for (Argument& argument : node->params) {
            if (model.takes_other_ports && !places.contains(argument.name)) {
                continue;
            }
            PortUses& uses = place_of({argument.name});
            uses.arguments.push_back(&argument);
            uses.first_user = uses.first_user != nullptr ? uses.first_user : node->origin;
        }
    }
    return ports;
}

std::string kind_for(const Nodes& nodes, std::string declared) {
    std::size_t fewest = nodes.front()->children.size();
    std::size_t most = fewest;
    for (const Node* node : nodes) {
        fewest = std::min(fewest, node->children.size());
        most = std::max(most, node->children.size());
        declared = declared.empty() ? node->kind : declared;
    }
    if (declared == "composite" || most > 1 || fewest != most) {
        return "composite";
    }
    if (most == 1) {
        return "decorator";
    }
    return declared == "condition" ? "condition" : "action";
}

class TypeList {
public:
    TypeList(std::set<std::string> value_types, Report& report)
        : report_(report), value_types_(std::move(value_types)) {}

    void gather(Tree& tree) {
        for (const Key& key : tree.keys) {
            note_value_type(key.type);
        }
        gather(tree.root);
    }

    std::string settle(const Models& models) {
        const Model undeclared;
        std::vector<std::string> entries;
        for (const auto& [name, nodes] : uses_) {
            const auto model = models.find(name);
            entries.push_back(settle_type(name, nodes, model != models.end() ? model->second : undeclared));
        }
        std::vector<std::string> types;
        types.reserve(value_types_.size());
        for (const std::string& type : value_types_) {
            types.push_back(R"({ "name": )" + json_string(type) + " }");
        }
        std::vector<std::string> fields{
            R"("comment": "What the game must register for the imported trees.")"};
        if (!types.empty()) {
            fields.push_back(R"("types": )" + block_of(types, 2, "[]"));
        }
        fields.push_back(R"("nodes": )" + block_of(entries, 2, "[]"));
        return block_of(fields, 0, "{}") + '\n';
    }

private:
    void gather(Node& node) {
        if (node.origin != nullptr) {
            uses_[node.type].push_back(&node);
        } else {
            taken_.insert(node.type);
        }
        for (Node& child : node.children) {
            gather(child);
        }
    }

    void note_value_type(const std::string& type) {
        const std::string single = type.substr(0, type.size() - (type.ends_with("[]") ? 2 : 0));
        if (single != "string" && single != "vec3" && single != "entity" && !is_scalar_type(single)) {
            value_types_.insert(single);
        }
    }

    /// A game's type hides the built-in of its name, which is harmless unless the trees use that too.
    std::string free_name(const std::string& name, const Element& first_user) {
        if (!taken_.contains(name)) {
            return name;
        }
        std::string renamed = name;
        do {
            renamed.insert(0, "Game");
        } while (taken_.contains(renamed) || uses_.contains(renamed));
        taken_.insert(renamed);
        report_.warn(first_user, "is renamed to " + detail::in_quotes(renamed) +
                                     ", because these trees also need the built-in of its name");
        return renamed;
    }

    std::string settle_type(const std::string& source_name, const Nodes& nodes, const Model& model) {
        const std::string name = free_name(source_name, *nodes.front()->origin);
        const std::string kind = kind_for(nodes, model.kind);
        std::vector<std::string> params;
        bool takes_any = model.takes_other_ports;
        for (const PortUses& uses : gather_ports(nodes, model)) {
            const std::string type = settle_port(uses);
            uses.write_literals(type);
            if (type.empty()) {
                takes_any = true;
            } else {
                params.push_back(port_text(uses.port, type));
            }
        }
        for (Node* node : nodes) {
            node->type = name;
            if (kind == "composite" || kind == "decorator") {
                node->shape = kind == "composite" ? Node::Shape::Composite : Node::Shape::Decorator;
            }
            std::erase_if(node->params,
                          [](const Argument& unset) { return unset.form == Argument::Form::Text; });
        }
        FieldList fields;
        fields.add_text("name", name);
        fields.add_text("kind", kind);
        fields.add_text("description", model.description);
        if (takes_any) {
            fields.add("any_params", "true");
        }
        if (!params.empty()) {
            fields.add("params", block_of(params, 6, "[]"));
        }
        return fields.object(4);
    }

    /// Empty if no type suits all its uses.
    std::string settle_port(const PortUses& uses) {
        const Port& port = uses.port;
        if (port.type == any_type || (!port.type.empty() && uses.can_be(port.type))) {
            return port.type;
        }
        std::string type = uses.type_from_uses();
        if (!uses.can_be(type)) {
            report_.warn(*uses.first_user,
                         "is given values of more than one type for " + detail::in_quotes(port.name) +
                             ", so that param is not listed; settle on one before registering it");
            return {};
        }
        if (!port.type.empty()) {
            report_.warn(*uses.first_user, "declares " + detail::in_quotes(port.name) + " as " +
                                               detail::in_quotes(port.type) + ", but its uses need " +
                                               detail::in_quotes(type) + ", so it is listed as that");
        }
        return type;
    }

    std::string port_text(const Port& port, const std::string& type) {
        const bool is_any = type == any_type;
        const std::string listed = is_any ? "string" : type;
        note_value_type(listed);
        FieldList fields;
        fields.add_text("name", port.name);
        fields.add_text("type", listed);
        const bool has_default = port.default_text && !port.is_output && !port.default_text->starts_with('{');
        if (const auto literal = has_default ? literal_as(*port.default_text, type) : std::nullopt) {
            fields.add("default", *literal);
        } else if (!port.default_json.empty() && type == port.type) {
            fields.add("default", port.default_json);
        } else {
            fields.add("optional", "true");
        }
        if (is_any) {
            fields.add(port.is_output ? "any_output" : "any_value", "true");
        } else if (port.is_output) {
            fields.add("output", "true");
        }
        fields.add_text("description", port.description);
        return fields.object(8);
    }

    Report& report_;
    std::map<std::string, Nodes> uses_;
    /// The built-ins in use, and the new names of the game's types.
    std::set<std::string> taken_;
    std::set<std::string> value_types_;
};

}  // namespace

std::string settle_game_types(std::vector<Tree>& trees, const Source& source, Report& report) {
    TypeList list{source.value_types, report};
    for (Tree& tree : trees) {
        list.gather(tree);
    }
    return list.settle(source.models);
}

}  // namespace graft::importer
