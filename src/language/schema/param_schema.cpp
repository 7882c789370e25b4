#include "language/schema/param_schema.hpp"

#include <cmath>

#include "base/text.hpp"
#include "language/schema/schema_parts.hpp"
#include "language/schema/value_json.hpp"

namespace graft::detail {

namespace {

using namespace schema;

/// Every param of the type repeats them.
constexpr std::size_t most_choices_offered = 64;

Json ranged_literal(const ParamDefinition& param, const ValueType& type) {
    Json literal = literal_schema(type);
    if (param.min && std::isfinite(*param.min)) {
        literal["minimum"] = tidy_number(*param.min);
    }
    if (param.max && std::isfinite(*param.max)) {
        literal["maximum"] = tidy_number(*param.max);
    }
    return literal;
}

/// bindable_schema(), with what an editor needs to offer and to explain the literal.
Json bindable_value(Json literal, const ValueType& type) {
    const std::string words =
        type.id.kind == ValueKind::Vec3 ? "a list of 3 numbers" : with_article(type.name);
    Json examples = literal.value("examples", Json{});
    Json schema = bindable_schema(
        explained(std::move(literal), "Must be " + words + R"(, { "key": "NAME" } or { "expr": "TEXT" }.)"));
    if (type.id.kind == ValueKind::Bool) {
        schema["examples"] = {true, false};
    } else if (type.id.kind == ValueKind::Vec3) {
        schema["examples"] = Json::array({{0, 0, 0}});
    } else if (!examples.is_null()) {
        schema["examples"] = std::move(examples);
    }
    return schema;
}

std::string list_params(const NodeType& type) {
    std::string names;
    for (const ParamDefinition& param : type.params) {
        names += (names.empty() ? "" : ", ") + in_quotes(param.name);
    }
    return in_quotes(type.name) + (names.empty() ? " has no params." : " has these params: " + names + '.');
}

Json form_schema(const ParamDefinition& param, const ValueType& type) {
    if (!param.choices.empty()) {
        const Json choices{{"enum", param.choices}};
        return param.form == ParamForm::Literal
                   ? choices
                   : with(bindable_schema(choices), {{"examples", param.choices}});
    }
    switch (param.form) {
        case ParamForm::Value:
            return bindable_value(ranged_literal(param, type), type);
        case ParamForm::Literal:
            return ranged_literal(param, type);
        case ParamForm::Output:
        case ParamForm::AnyOutput:
            return {{"allOf", Json::array({ref("output")})}};
        case ParamForm::Condition:
        case ParamForm::KeyName:
            return of_type("string");
        case ParamForm::AnyList:
            return bindable_schema(of_type("array"));
        case ParamForm::AnyValue:
            break;
    }
    return bindable_schema(Json::object());
}

}  // namespace

Json tidy_number(double number) {
    const bool whole = number == std::floor(number) && std::abs(number) < 0x1p53;
    return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json literal_schema(const ValueType& type) {
    switch (type.id.kind) {
        case ValueKind::Bool:
            return of_type("boolean");
        case ValueKind::Int:
            return of_type("integer");
        case ValueKind::Float:
            return of_type("number");
        case ValueKind::String:
            return of_type("string");
        case ValueKind::Vec3:
            return with(list_of(of_type("number")), {{"minItems", 3}, {"maxItems", 3}});
        case ValueKind::Entity:
            return with(of_type("integer"), {{"minimum", 0}});
        case ValueKind::Custom:
            break;
    }
    if (type.item_type != nullptr) {
        return list_of(literal_schema(*type.item_type));
    }
    if (&type == &tree_type()) {
        return of_type("string");
    }
    // Only for an editor to offer: the type itself judges a literal.
    const std::vector<std::string>& choices = type.sketch.choices;
    return choices.empty() || choices.size() > most_choices_offered ? Json::object()
                                                                    : Json{{"examples", choices}};
}

Json bindable_schema(Json literal) {
    return {{"allOf", Json::array({ref("bindable")})},
            {"if", ref("bound")},
            {"then", ref("binding")},
            {"else", std::move(literal)}};
}

Json params_schema(const NodeType& type, const Catalog& catalog) {
    Json schema = record(Json::object());
    for (const ParamDefinition& param : type.params) {
        const ValueType* value_type = catalog.type_of(param);
        if (value_type == nullptr) {
            continue;  // Catalog::mistakes() reports it.
        }
        Json& field = schema["properties"][param.name];
        field = described(form_schema(param, *value_type), param.description);
        if (param.default_value != nullptr) {
            field["default"] = value_to_json(*value_type, param.default_value);
            field["description"] = param.description + (param.description.empty() ? "" : " ") +
                                   "Default: " + to_text(field["default"]) + '.';
        }
        if (is_required(param)) {
            schema["required"].push_back(param.name);
        }
    }
    if (type.is_subtree()) {
        schema["additionalProperties"] = bindable_schema(Json::object());
        schema["description"] =
            "For keys of that file: a value to begin each call with, or a key of this file to share.";
    } else if (type.accepts_any_params || type.traits.has_event_fields) {
        schema["additionalProperties"] = bindable_schema(Json::object());
    } else {
        return described(explained(schema, list_params(type)), list_params(type));
    }
    return schema;
}

}  // namespace graft::detail
