#include "language/validate/mismatch.hpp"

#include <cmath>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"

namespace graft::detail {

namespace {

std::string describe_found(const Json& found) {
    if (found.is_string()) {
        const auto& text = found.get_ref<const std::string&>();
        return text.empty() ? "empty text" : "the text " + in_quotes(text);
    }
    if (found.is_array() && found.size() >= JsonRef::surface_members) {
        return "a long list";
    }
    if (found.is_array()) {
        return found.empty() ? "an empty list" : "a list of " + std::to_string(found.size());
    }
    return found.is_object() ? "an object" : to_text(found);
}

std::string likely_fix(std::string_view expectation, const Json& found) {
    if (found.is_object() && (found.contains("key") || found.contains("expr"))) {
        return "; it cannot be bound to a key or an expression";
    }
    if (expectation.starts_with("a whole number") && found.is_number_float() &&
        std::abs(found.get<double>()) >= 0x1p63) {
        return "; it is too large";
    }
    if (expectation == "a list of 3 numbers" && found.is_array() && found.size() == 3) {
        return "; one of its items is not a number";
    }
    if (!found.is_string()) {
        return expectation.starts_with("text") && found.is_number() ? "; put it in quotes" : "";
    }
    const auto& text = found.get_ref<const std::string&>();
    const bool wants_number =
        expectation.starts_with("a number") || expectation.starts_with("a whole number");
    if (wants_number && !text.empty() && text.find_first_not_of("0123456789+-.,eE ") == std::string::npos) {
        return text.find(',') == std::string::npos
                   ? "; remove the quotes"
                   : "; remove the quotes, and write it with no comma, like 0.5";
    }
    const bool is_flag = equal_ignoring_case(text, "true") || equal_ignoring_case(text, "false");
    return expectation == "true or false" && is_flag ? "; remove the quotes" : "";
}

std::vector<std::string_view> choices_of(const Json& schema) {
    std::vector<std::string_view> names;
    for (const Json& choice : schema.at("enum")) {
        names.emplace_back(choice.get_ref<const std::string&>());
    }
    return names;
}

std::string describe_range(const Json& schema) {
    const bool has_min = schema.contains("minimum");
    const bool has_max = schema.contains("maximum");
    if (has_min && has_max) {
        return " from " + to_text(schema["minimum"]) + " to " + to_text(schema["maximum"]);
    }
    if (has_min) {
        return " of at least " + to_text(schema["minimum"]);
    }
    return has_max ? " of at most " + to_text(schema["maximum"]) : "";
}

std::string describe_type(const Json& type, const Json& schema) {
    if (type == "number" || type == "integer") {
        return (type == "number" ? "a number" : "a whole number") + describe_range(schema);
    }
    if (type == "array" && schema.contains("maxItems")) {
        return "a list of " + to_text(schema["maxItems"]) + " numbers";
    }
    if (type == "array") {
        return schema.contains("minItems") ? "a list of at least one item" : "a list";
    }
    if (type == "string") {
        return "text";
    }
    return type == "boolean" ? "true or false" : "an object";
}

std::string describe_schema(const Json& schema) {
    if (schema.contains("enum")) {
        return one_of(choices_of(schema));
    }
    if (schema.contains("minimum") && schema["minimum"] == schema.value("maximum", Json{})) {
        return to_text(schema["minimum"]);
    }
    const Json& types = schema.at("type");
    if (types.is_string()) {
        return describe_type(types, schema);
    }
    std::string alternatives;
    for (const Json& type : types) {
        alternatives += (alternatives.empty() ? "" : " or ") + describe_type(type, schema);
    }
    return alternatives;
}

}  // namespace

std::string mismatch(std::string_view expectation, const Json& found) {
    return "must be " + std::string{expectation} + ", not " + describe_found(found) +
           likely_fix(expectation, found);
}

std::string schema_mismatch(const Json& schema, const Json& found) {
    std::string message = mismatch(describe_schema(schema), found);
    if (schema.contains("enum") && found.is_string()) {
        message += did_you_mean(found.get_ref<const std::string&>(), choices_of(schema));
    }
    return message;
}

}  // namespace graft::detail
