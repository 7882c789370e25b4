#include "language/schema/nodes_file.hpp"

#include <array>
#include <utility>

#include "base/limits.hpp"
#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/schema/file_kind.hpp"
#include "language/schema/param_schema.hpp"
#include "language/schema/schema_parts.hpp"
#include "language/schema/traits_json.hpp"
#include "language/schema/value_json.hpp"
#include "language/validate/validator.hpp"
#include "types/mistakes.hpp"

namespace graft::detail {

namespace {

using namespace schema;

/// The field that is true for each form but Value. Of several, the last holds.
constexpr std::array<std::pair<ParamForm, const char*>, 7> form_flags{{{ParamForm::Literal, "literal_only"},
                                                                       {ParamForm::Output, "output"},
                                                                       {ParamForm::Condition, "condition"},
                                                                       {ParamForm::KeyName, "key_name"},
                                                                       {ParamForm::AnyValue, "any_value"},
                                                                       {ParamForm::AnyOutput, "any_output"},
                                                                       {ParamForm::AnyList, "any_list"}}};

Json write_param(const ParamDefinition& param, const ValueType& type) {
    Json json = described({{"name", param.name}, {"type", type.name}}, param.description);
    if (param.default_value != nullptr) {
        json["default"] = value_to_json(type, param.default_value);
    } else if (!is_required(param)) {
        json["optional"] = true;
    }
    if (param.min) {
        json["min"] = tidy_number(*param.min);
    }
    if (param.max) {
        json["max"] = tidy_number(*param.max);
    }
    for (const auto& [form, flag] : form_flags) {
        if (param.form == form) {
            json[flag] = true;
        }
    }
    if (!param.choices.empty()) {
        json["choices"] = param.choices;
    }
    if (param.keeps != ParamKeeps::Nothing) {
        json["keeps"] = param.keeps == ParamKeeps::Copy ? "copy" : "time";
    }
    if (!param.needs.empty()) {
        json["needs"] = param.needs;
    }
    return json;
}

Json write_value_type(const ValueType& type) {
    const ValueSketch& sketch = type.sketch;
    Json json{{"name", type.name}, {"default", from_text(sketch.default_text)}};
    if (!sketch.choices.empty()) {
        json["choices"] = sketch.choices;
    }
    return json;
}

Json write_node(const NodeType& type, const Catalog& catalog) {
    Json json = described({{"name", type.name}, {"kind", to_string(type.kind)}}, type.description);
    for (const ParamDefinition& param : type.params) {
        if (const ValueType* value_type = catalog.type_of(param)) {
            json["params"].push_back(write_param(param, *value_type));
        }
    }
    if (type.accepts_any_params) {
        json["any_params"] = true;
    }
    if (type.is_instant) {
        json["instant"] = true;
    }
    if (Json traits = write_traits(type.traits); !traits.empty()) {
        json["traits"] = std::move(traits);
    }
    return json;
}

/// Says which fields a node of the type has besides those that its kind gives it.
void add_structure(const NodeType& type, Json& json) {
    json["builtin"] = type.origin == Origin::Builtin;
    if (type.is_subtree() || type.structure == Structure::Machine) {
        json["kind"] = type.is_subtree() ? "subtree" : "machine";
    } else if (type.kind == NodeKind::Composite && type.traits.takes_abort) {
        json["aborts"] = type.is_flow() ? Json{"self", "lower_priority", "both"} : Json::array({"self"});
        json["takes_force"] = type.is_sequence();
    }
}

class NodesReader {
public:
    NodesReader(Catalog& catalog, Problems& problems)
        : validator_(make_nodes_file_schema()), catalog_(catalog), problems_(problems) {}

    void read(JsonRef root) {
        const Fields file = validator_.fields(root, validator_.root(), {"a nodes file"}, problems_);
        for (const JsonRef type : within_limit(file["types"], limits::value_types, "1,000 value types")) {
            read_value_type(fields(type, "type"));
        }
        for (const JsonRef node : within_limit(file["nodes"], limits::node_types, "50,000 node types")) {
            read_node(fields(node, "node"));
        }
    }

private:
    /// The list; or, if it is too long or there are errors enough, a null reference.
    JsonRef within_limit(JsonRef list, std::size_t limit, std::string_view limit_in_words) {
        if (list.size() > limit) {
            problems_.error(list.location(),
                            "this list is longer than the limit of " + std::string{limit_in_words});
        }
        return list.size() > limit || problems_.is_full() ? JsonRef{} : list;
    }

    Fields fields(JsonRef object, std::string_view definition) {
        return validator_.fields(object, validator_.definition(definition), {with_article(definition)},
                                 problems_);
    }

    void read_value_type(const Fields& type) {
        if (!type["name"]) {
            return;
        }
        if (!catalog_.is_free_type_name(type.text("name"))) {
            problems_.error(type["name"].location(),
                            "there is already a value type " + in_quotes(type.text("name")));
            return;
        }
        ValueSketch sketch;
        if (type["default"]) {
            sketch.default_text = to_text(type["default"].json());
        }
        for (const JsonRef choice : within_limit(type["choices"], limits::choices, "1,000 choices")) {
            sketch.choices.push_back(choice.text());
        }
        catalog_.add_opaque_type(type.text("name"), std::move(sketch));
    }

    void read_node(const Fields& node) {
        NodeDefinition type;
        type.name = node.text("name");
        type.description = node.text("description");
        type.accepts_any_params = node["any_params"].is_true();
        type.is_instant = node["instant"].is_true();
        type.kind = kind_named(node.text("kind"));
        if (node["traits"]) {
            type.traits = read_traits(node["traits"], validator_, problems_);
        }
        for (const JsonRef param : within_limit(node["params"], limits::declared_params, "1,000 params")) {
            read_param(fields(param, "param"), type);
        }
        if (node["name"] && node["kind"]) {
            add_node(std::move(type), node["name"].location());
        }
    }

    void add_node(NodeDefinition type, const Location& location) {
        const NodeType* earlier =
            type.kind == NodeKind::Service ? catalog_.find_service(type.name) : catalog_.find_node(type.name);
        if (earlier != nullptr && earlier->origin == Origin::Game) {
            problems_.error(location, in_quotes(type.name) + " is listed twice");
            return;
        }
        for (const std::string& mistake : mistakes_in(type, catalog_)) {
            problems_.error(location, mistake);
        }
        catalog_.add(std::move(type));
    }

    void read_param(const Fields& param, NodeDefinition& owner) {
        const ValueType* type = param["type"] && !problems_.is_full() ? find_type(param["type"]) : nullptr;
        if (type == nullptr || !param["name"]) {
            return;
        }
        ParamDefinition& spec = owner.params.emplace_back();
        spec.name = param.text("name");
        spec.description = param.text("description");
        spec.type = type->name;
        spec.optional = param["optional"].is_true();
        for (const auto& [form, flag] : form_flags) {
            spec.form = param[flag].is_true() ? form : spec.form;
        }
        for (const JsonRef choice : within_limit(param["choices"], limits::choices, "1,000 choices")) {
            spec.choices.push_back(choice.text());
        }
        if (param["keeps"]) {
            spec.keeps = param.text("keeps") == "copy" ? ParamKeeps::Copy : ParamKeeps::Moment;
        }
        spec.needs = param.text("needs");
        if (param["min"]) {
            spec.min = param["min"].number();
        }
        if (param["max"]) {
            spec.max = param["max"].number();
        }
        if (param["default"]) {
            if (const Value value = read_literal(param["default"], *type, "\"default\"", problems_)) {
                spec.default_value = catalog_.keep(make_object(*type->ops, value.data()));
            }
        }
    }

    const ValueType* find_type(JsonRef type_name) {
        const ValueType* type = catalog_.find_value_type(type_name.text());
        if (type == nullptr) {
            std::vector<std::string_view> known;
            for (const ValueType* each : catalog_.value_types()) {
                known.emplace_back(each->name);
            }
            problems_.error(type_name.location(), "unknown value type " + in_quotes(type_name.text()) +
                                                      suggest_or_list(type_name.text(), known));
        }
        return type;
    }

    Validator validator_;
    Catalog& catalog_;
    Problems& problems_;
};

}  // namespace

Json make_nodes_file_schema() {
    const Json description = of_type("string", "Shown to designers.");
    const Json param = record(
        {{"name", name()},
         {"type", name("A built-in value type, or one listed in \"types\"; with [] for a list.")},
         {"default", Json::object()},
         {"min", of_type("number")},
         {"max", of_type("number")},
         {"optional", of_type("boolean", "It may be left out, though it has no default.")},
         {"literal_only", of_type("boolean", "It cannot be bound.")},
         {"output", of_type("boolean", "The node writes to the key that it is given.")},
         {"condition", of_type("boolean", "It is the text of a bool expression.")},
         {"key_name", of_type("boolean", "It is the name of a key of any type, which the node writes.")},
         {"any_value", of_type("boolean", "It has the type of the key_name param, or any type.")},
         {"any_output", of_type("boolean", "The node writes to the key of any type that it is given.")},
         {"any_list", of_type("boolean", "It is a list of the any_output param's type.")},
         {"choices", list_of(of_type("string"), "The texts that a literal can be.")},
         {"keeps", choice({"copy", "time"}, "What each agent keeps beside it.")},
         {"needs", name("The param without which it has no effect.")},
         {"description", description}},
        {"name", "type"});
    const Json node = record({{"name", name()},
                              {"kind", choice({"action", "condition", "service", "decorator", "composite"})},
                              {"params", list_of(ref("param"))},
                              {"instant", of_type("boolean", "An action that never returns running.")},
                              {"traits", ref("traits")},
                              {"any_params", of_type("boolean", "It also takes params that are not listed.")},
                              {"description", description}},
                             {"name", "kind"});
    const Json type =
        record({{"name", name()},
                {"default", described(Json::object(), "What a key holds unless it says otherwise.")},
                {"choices", list_of(of_type("string"), "For an enum: its names.")}},
               {"name"});
    return with(record({{"$schema", of_type("string")},
                        {"format", format_number()},
                        {"comment", of_type("string")},
                        {"types", list_of(ref("type"), "The game's value types.")},
                        {"nodes", list_of(ref("node"), "The game's nodes and services.")}}),
                with(heading("Graft node list"),
                     {{"definitions",
                       with({{"type", type}, {"node", node}, {"param", param}}, traits_definitions())}}));
}

std::string nodes_file_text(const Catalog& catalog) {
    Json file{{"format", 1}, {"nodes", Json::array()}};
    for (const ValueType* type : catalog.value_types()) {
        if (type->is_games()) {
            file["types"].push_back(write_value_type(*type));
        }
    }
    for (const Catalog::Types* types : {&catalog.nodes(), &catalog.services()}) {
        for (const auto& [type_name, type] : *types) {
            if (type->origin == Origin::Game) {
                file["nodes"].push_back(write_node(*type, catalog));
            }
        }
    }
    return to_text(file, 2) + '\n';
}

Json write_all_types(const Catalog& catalog) {
    Json all{{"lists_game_types", !catalog.assumes_unknown_types}};
    for (const ValueType* type : catalog.value_types()) {
        all["types"].push_back(type->is_games() ? write_value_type(*type) : Json{{"name", type->name}});
    }
    for (const Catalog::Types* types : {&catalog.nodes(), &catalog.services()}) {
        for (const auto& [type_name, type] : *types) {
            add_structure(*type, all["nodes"].emplace_back(write_node(*type, catalog)));
        }
    }
    return all;
}

void read_nodes_file(const Document& document, Catalog& catalog, Problems& problems) {
    if (check_format(document.root(), problems) &&
        check_kind(document.root(), FileKind::NodeTypes, problems)) {
        NodesReader{catalog, problems}.read(document.root());
    }
}

}  // namespace graft::detail
