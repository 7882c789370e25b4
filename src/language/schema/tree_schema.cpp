#include "language/schema/tree_schema.hpp"

#include "base/warnings.hpp"
#include "language/schema/param_schema.hpp"
#include "language/schema/schema_parts.hpp"

namespace graft::detail {

namespace {

using namespace schema;

/// A letter, underscore or non-ASCII character, then those or digits.
constexpr std::string_view identifier_pattern = R"(^[^\x00-@\[-\^`{-\x7f][^\x00-/:-@\[-\^`{-\x7f]*$)";

NodeType make_assumed(NodeKind kind) {
    NodeType type;
    type.kind = kind;
    type.origin = Origin::Assumed;
    type.accepts_any_params = true;
    return type;
}

/// A reference hides any keyword beside it, so the description goes around it.
Json node_field(std::string_view description) {
    return described({{"allOf", Json::array({ref("onlyNode")})}}, description);
}

/// The fields that nodes and services share.
Json member_schema(const NodeType& type, const Catalog& catalog) {
    Json params = params_schema(type, catalog);
    const bool needs_params = params.contains("required");
    Json schema = record({{"type", of_type("string")},
                          {"params", std::move(params)},
                          {"id", ref("id")},
                          {"disabled", ref("disabled")},
                          {"silence", ref("silence")},
                          {"comment", ref("comment")}},
                         {"type"});
    if (needs_params) {
        schema["required"].push_back("params");
    }
    return explained(std::move(schema), R"(This type has no such field. A param goes inside "params".)");
}

Json service_schema(const NodeType& type, const Catalog& catalog) {
    Json schema = member_schema(type, catalog);
    schema["properties"].update(
        {{"interval", ref("interval")}, {"jitter", ref("jitter")}, {"on_start", ref("onStart")}});
    return schema;
}

Json node_schema(const NodeType& type, const Catalog& catalog) {
    Json schema = member_schema(type, catalog);
    Json& fields = schema["properties"];
    fields.update({{"weight", ref("weight")},
                   {"services", ref("services")},
                   {"blackboard", ref("keys")},
                   {"editor", ref("editor")}});
    const auto require = [&](const char* field, Json field_schema) {
        fields[field] = std::move(field_schema);
        schema["required"].push_back(field);
    };
    if (type.is_subtree()) {
        require("tree", ref("tree"));
    } else if (type.structure == Structure::Machine) {
        require("states", with(list_of(ref("state"), "The first is the initial state."), {{"minItems", 1}}));
        fields["transitions"] = list_of(ref("machineTransition"), "Tried in every state, before its own.");
    } else if (type.kind == NodeKind::Decorator) {
        require("child", node_field("The node that this one decorates."));
    } else if (type.kind == NodeKind::Composite) {
        require("children", list_of(ref(type.takes_weights() ? "weightedChild" : "child"),
                                    "The nodes below this one, in order."));
        if (type.traits.takes_abort) {
            fields["abort"] = ref(type.is_flow() ? "abort" : "selfAbort");
        }
        if (type.is_sequence()) {
            fields["force"] = of_type("boolean", "Its guard acts even while an Uninterruptible runs.");
        }
    }
    return schema;
}

/// Matches any of the names in any letter case.
std::string caseless_pattern(const Catalog::Types& types) {
    std::string pattern;
    for (const auto& [type_name, type] : types) {
        if (type->origin == Origin::Builtin) {
            pattern += pattern.empty() ? "^(" : "|";
            for (const char letter : type->name) {
                pattern += {'[', letter, static_cast<char>(letter ^ ('a' - 'A')), ']'};
            }
        }
    }
    return pattern + ")$";
}

/// One branch for each type, in the catalog's order, then one for assumed types.
template <class Describe>
Json by_type(const Catalog& catalog, const Catalog::Types& types, const NodeType& assumed,
             Describe describe) {
    Json names = Json::array();
    Json descriptions = Json::array();
    Json branches = Json::array();
    for (const auto& [type_name, type] : types) {
        names.push_back(type->name);
        descriptions.push_back(type->description);
        branches.push_back({{"if", has_field("type", type->name)}, {"then", describe(*type, catalog)}});
    }
    Json known{{"enum", names}, {"enumDescriptions", descriptions}};
    known = explained(std::move(known), "No such type. If the game has gained it, export the schema again.");
    if (catalog.assumes_unknown_types) {
        branches.push_back({{"if", {{"properties", {{"type", {{"not", {{"enum", names}}}}}}}}},
                            {"then", describe(assumed, catalog)}});
        known = {{"anyOf",
                  Json::array(
                      {known, with(name(), refusing({{"pattern", caseless_pattern(catalog.nodes())}},
                                                    "A built-in has this name, in another letter case."))})}};
    }
    return {{"type", "object"},
            {"required", Json::array({"type"})},
            {"properties", {{"type", known}}},
            {"allOf", branches}};
}

Json key_schema(const Catalog& catalog) {
    Json schema = record({{"type", ref("valueType")},
                          {"default", described(Json::object(), "The value that the key starts with.")},
                          {"was", ref("was")},
                          {"silence", ref("silence")},
                          {"comment", ref("comment")}},
                         {"type"});
    for (const ValueType* type : catalog.value_types()) {
        for (const ValueType* each : {type, type->list_type}) {
            schema["allOf"].push_back({{"if", has_field("type", each->name)},
                                       {"then", {{"properties", {{"default", literal_schema(*each)}}}}}});
        }
    }
    return schema;
}

Json value_type_schema(const Catalog& catalog) {
    std::vector<std::string> names;
    for (const ValueType* type : catalog.value_types()) {
        names.push_back(type->name);
    }
    for (const ValueType* type : catalog.value_types()) {
        if (catalog.find_value_type(type->list_type->name) == type->list_type) {
            names.push_back(type->list_type->name);
        }
    }
    return {{"enum", names}};
}

Json event_schema() {
    return record({{"data", with(map_of(ref("valueType"), "The type of each field."),
                                 {{"propertyNames", ref("identifier")}})},
                   {"keep", seconds("It stays visible for this long, until it is used.")},
                   {"comment", ref("comment")}});
}

Json any_field_of(std::initializer_list<const char*> fields) {
    Json alternatives = Json::array();
    for (const char* field : fields) {
        alternatives.push_back({{"required", Json::array({field})}});
    }
    return alternatives;
}

Json needing_one_of(std::initializer_list<const char*> fields, std::string_view message) {
    return refusing({{"not", {{"anyOf", any_field_of(fields)}}}}, message);
}

Json transition_rules() {
    const auto both = [](const char* one, const char* other) { return Json{{"required", {one, other}}}; };
    const Json goes_back = has_field("back", true);
    const Json two_targets{
        {"anyOf",
         {both("to", "finish"), {{"allOf", {goes_back, {{"anyOf", any_field_of({"to", "finish"})}}}}}}}};
    Json ways_to_act = any_field_of({"to", "finish"});
    ways_to_act.push_back(goes_back);
    ways_to_act.push_back(both("event", "do"));
    const Json misplaced_for{
        {"anyOf",
         {both("for", "event"),
          both("for", "on"),
          both("for", "after"),
          {{"required", Json::array({"for"})}, {"not", {{"required", Json::array({"when"})}}}}}}};
    return Json::array({refusing(two_targets, R"(A transition has only one of "to", "finish" and "back".)"),
                        refusing({{"not", {{"anyOf", ways_to_act}}}},
                                 R"(A transition needs "to", "finish" or "back"; or else "event" and "do".)"),
                        needing_one_of({"event", "on", "after", "when"},
                                       R"(A transition needs a trigger: "event", "on", "after" or "when".)"),
                        refusing(misplaced_for, R"("for" goes with "when", and with no other trigger.)")});
}

Json transition_schema() {
    const Json when{{"if", of_type("object")}, {"then", ref("onlyNode")}};
    return with(
        record(
            {{"to", name("The state to enter.")},
             {"finish", choice({"success", "failure"}, "Ends the machine with this status.")},
             {"back", of_type("boolean", "Enters the last state other than the current one.")},
             {"event", name("Holds when this event arrives.")},
             {"on", choice({"success", "failure", "done"}, "Holds once the state's child has finished so.")},
             {"after", seconds("Holds after this many seconds in the state.")},
             {"when",
              with(of_type(Json::array({"string", "object"}), "An expression, or a predicate node."), when)},
             {"for", seconds(R"(Holds once "when" has been true for this many seconds.)")},
             {"do", node_field("Ticked once, between the old state's exit and the new one's enter.")},
             {"force", of_type("boolean", "It is tested even while an Uninterruptible runs.")},
             {"silence", ref("silence")},
             {"comment", ref("comment")}}),
        {{"allOf", transition_rules()}});
}

Json machine_definitions() {
    Json machine_transition = transition_schema();
    machine_transition["properties"]["except"] = list_of(name(), "States in which it is skipped.");
    return {
        {"state",
         record({{"name", name("Unique in its machine.")},
                 {"was", ref("was")},
                 {"enter", node_field("Ticked once, when the state is entered.")},
                 {"child", node_field("Ticked while the machine is in the state, until it finishes.")},
                 {"exit", node_field("Ticked once, when the state is left.")},
                 {"final", of_type("boolean", "No transition leaves a final state.")},
                 {"transitions", list_of(ref("transition"), "The ways out of this state, tried in order.")},
                 {"silence", ref("silence")},
                 {"comment", ref("comment")}},
                {"name"})},
        {"transition", transition_schema()},
        {"machineTransition", std::move(machine_transition)}};
}

Json node_without(std::initializer_list<const char*> fields, const Catalog& catalog) {
    Json refused = Json::object();
    for (const char* field : fields) {
        refused[field] =
            refusing(Json::object(), std::string_view{field} == "weight"
                                         ? "Only a child of " + weighted_types(catalog) + " has a weight."
                                         : R"(Only a member of "children" or "services" can be disabled.)");
    }
    return {{"allOf", Json::array({ref("node"), {{"properties", refused}}})}};
}

Json unless_disabled(Json schema) {
    const Json snippet{{"label", "type"}, {"body", {{"type", "$1"}}}};
    return {{"if", has_field("disabled", true)},
            {"else", std::move(schema)},
            {"defaultSnippets", Json::array({snippet})}};
}

Json silence_schema() {
    Json names;
    for (const auto& [warning, description] : warning_kinds) {
        names["enum"].push_back(warning);
        names["enumDescriptions"].push_back(description);
    }
    return list_of(std::move(names), "Warnings not to give here, because it is meant so.");
}

Json field_definitions() {
    const Json key_name = of_type("string", "The name of a key.");
    const Json key_names = explained(
        {{"pattern", identifier_pattern}, {"not", choice({"true", "false", "none"})}},
        "A key's name has letters, digits and _, starts with no digit, and is not true, false or none.");
    const Json binding_fields{{"key", key_name}, {"expr", of_type("string", "An expression.")}};
    const Json key_snippet{{"label", "key"}, {"description", "Bind it to a key."}, {"body", {{"key", "$1"}}}};
    const Json expr_snippet{{"label", "expr"}, {"description", "Compute it."}, {"body", {{"expr", "$1"}}}};
    const Json aborts{{"enumDescriptions",
                       {"Nothing is tested again.",
                        "Its own conditions are tested on every tick, and can halt its running child.",
                        "While a later sibling runs, its conditions are watched, and can halt that sibling.",
                        "Both self and lower_priority."}}};
    return {
        {"id", name("A name, unique in the file, that reloads and tools know this node by.")},
        {"was", list_of(name(), "Its former names, under which reloads and saves still find it.")},
        {"comment", of_type("string", "Ignored.")},
        {"silence", silence_schema()},
        {"editor", described(Json::object(), "Any JSON, for editors. Ignored.")},
        {"disabled", of_type("boolean", "True loads the file as if this member were absent.")},
        {"weight",
         described(bindable_schema(of_type("number")), "This child's chance or priority; 1 by default.")},
        {"abort",
         with(choice({"none", "self", "lower_priority", "both"}, "Which conditions can interrupt what runs."),
              aborts)},
        {"selfAbort",
         choice({"none", "self"}, "With \"self\", finished conditions are tested on every tick.")},
        {"interval", seconds("Seconds between runs; 0, the default, is every tick.")},
        {"jitter", seconds("Each interval varies by up to this many seconds either way.")},
        {"onStart", of_type("boolean", "It is also due whenever its node starts.")},
        {"tree", with(of_type(Json::array({"string", "object"}),
                              "The file to run, relative to this one; or a key that holds a tree."),
                      {{"minLength", 1}, {"if", of_type("object")}, {"then", ref("output")}})},
        {"identifier", key_names},
        {"events", map_of(ref("event"), "The events that this file may name, by name.")},
        {"event", event_schema()},
        {"services", list_of(ref("serviceMember"), "Run at their intervals while this node is ticked.")},
        {"keys", with(map_of(ref("key"), "Keys, by name."), {{"propertyNames", ref("identifier")}})},
        {"bound", {{"type", "object"}, {"anyOf", any_field_of({"key", "expr"})}}},
        {"binding",
         with(record(binding_fields),
              {{"allOf", Json::array({refusing({{"required", {"key", "expr"}}},
                                               R"(A binding has "key" or "expr", not both.)")})}})},
        // It refuses nothing more. It tells editors what to offer before a value is a binding.
        {"bindable",
         {{"properties", binding_fields}, {"defaultSnippets", Json::array({key_snippet, expr_snippet})}}},
        {"output", with(explained(record({{"key", key_name}}, {"key"}), R"(Must be { "key": "NAME" }.)"),
                        {{"defaultSnippets", Json::array({key_snippet})}})},
    };
}

/// The schema, but for the definitions "node" and "service".
Json frame_schema(const Catalog& catalog) {
    Json definitions = field_definitions();
    definitions.update(machine_definitions());
    definitions.update({{"key", key_schema(catalog)},
                        {"valueType", value_type_schema(catalog)},
                        {"onlyNode", node_without({"weight", "disabled"}, catalog)},
                        {"child", unless_disabled(node_without({"weight"}, catalog))},
                        {"weightedChild", unless_disabled(ref("node"))},
                        {"serviceMember", unless_disabled(ref("service"))}});
    const Json file = record({{"$schema", of_type("string")},
                              {"format", format_number()},
                              {"root", node_field("The node that each tick starts from.")},
                              {"blackboard", ref("keys")},
                              {"shared", ref("keys")},
                              {"globals", ref("keys")},
                              {"events", ref("events")},
                              {"comment", ref("comment")},
                              {"editor", ref("editor")}},
                             {"root"});
    return with(file, with(heading("Graft tree"), {{"definitions", std::move(definitions)}}));
}

}  // namespace

const NodeType& assumed_leaf() {
    // A condition is valid wherever an action is, and in a transition's "when" too.
    static const NodeType type = make_assumed(NodeKind::Condition);
    return type;
}

const NodeType& assumed_service() {
    static const NodeType type = make_assumed(NodeKind::Service);
    return type;
}

Json make_tree_schema(const Catalog& catalog) {
    Json schema = frame_schema(catalog);
    schema["definitions"]["node"] = by_type(catalog, catalog.nodes(), assumed_leaf(), node_schema);
    schema["definitions"]["service"] =
        by_type(catalog, catalog.services(), assumed_service(), service_schema);
    return schema;
}

TreeSchema::TreeSchema(const Catalog& catalog) : catalog_(catalog), validator_(frame_schema(catalog)) {}

TreeSchema::~TreeSchema() = default;

JsonRef TreeSchema::of(const NodeType& type) const {
    const AccountScope for_all_trees{Account::of_current_world()};
    auto& part = parts_[&type];
    if (!part) {
        part = Document::of(type.kind == NodeKind::Service ? service_schema(type, catalog_)
                                                           : node_schema(type, catalog_));
    }
    return part->root();
}

bool TreeSchema::is_stray(JsonRef field, const NodeType& type) const {
    return field && !of(type).find("properties").find(field.name());
}

JsonRef TreeSchema::literal_part(JsonRef bindable) {
    return bindable.find("else");
}

void TreeSchema::forget_parts() {
    validator_.forget_rules();
    parts_ = decltype(parts_){};
}

}  // namespace graft::detail
