#include "schema/param_schema.hpp"

#include <cmath>

#include "schema/schema_parts.hpp"
#include "schema/value_json.hpp"

namespace graft::detail {

namespace {

using namespace schema;

Json ranged_literal(const ParamSpec& param, const ValueType& type) {
    Json literal = literal_schema(type);
    if (param.min && std::isfinite(*param.min)) {
        literal["minimum"] = tidy_number(*param.min);
    }
    if (param.max && std::isfinite(*param.max)) {
        literal["maximum"] = tidy_number(*param.max);
    }
    return literal;
}

Json form_schema(const ParamSpec& param, const ValueType& type) {
    switch (param.form) {
        case ParamForm::Value:
            return bindable_schema(ranged_literal(param, type));
        case ParamForm::Literal:
            return ranged_literal(param, type);
        case ParamForm::Output:
            return {{"allOf", Json::array({ref("output")})}};
        case ParamForm::Condition:
        case ParamForm::KeyName:
            return of_type("string");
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
    return Json::object();
}

Json bindable_schema(Json literal) {
    return {{"if", ref("bound")}, {"then", ref("binding")}, {"else", std::move(literal)}};
}

Json params_schema(const NodeType& type, const Catalog& catalog) {
    Json schema = record(Json::object());
    for (const ParamSpec& param : type.params) {
        const ValueType* value_type = catalog.find_value_type(param.type);
        if (value_type == nullptr) {
            continue;  // Catalog::mistakes() reports it.
        }
        Json& field = schema["properties"][param.name];
        field = described(form_schema(param, *value_type), param.description);
        if (param.default_value) {
            field["default"] = value_to_json(*value_type, param.default_value.get());
        }
        if (param.required) {
            schema["required"].push_back(param.name);
        }
    }
    if (type.role == Role::SubTree) {
        schema["additionalProperties"] = {{"if", ref("bound")}, {"then", ref("output")}};
    } else if (type.accepts_any_params) {
        schema["additionalProperties"] = bindable_schema(Json::object());
    }
    return schema;
}

}  // namespace graft::detail
