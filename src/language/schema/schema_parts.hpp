// Small builders for JSON Schema, draft-07.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

#include "language/source/document.hpp"

namespace graft::detail::schema {

inline constexpr std::string_view draft = "http://json-schema.org/draft-07/schema#";

inline Json ref(std::string_view definition) {
    return {{"$ref", "#/definitions/" + std::string{definition}}};
}

inline Json with(Json schema, const Json& keywords) {
    schema.update(keywords);
    return schema;
}

inline Json described(Json schema, std::string_view description) {
    if (!description.empty()) {
        schema["description"] = description;
    }
    return schema;
}

/// "errorMessage" is VS Code's keyword for what to say in place of its own words. Validators ignore it.
inline Json explained(Json schema, std::string_view message) {
    schema["errorMessage"] = message;
    return schema;
}

/// Refuses what `schema` accepts.
inline Json refusing(Json schema, std::string_view message) {
    return explained({{"not", std::move(schema)}}, message);
}

/// The top of a schema. With the last two keywords, VS Code takes the same JSON as Graft in any language
/// mode.
inline Json heading(std::string_view title) {
    return {{"$schema", draft}, {"title", title}, {"allowComments", true}, {"allowTrailingCommas", false}};
}

inline Json of_type(Json type, std::string_view description = {}) {
    return described({{"type", std::move(type)}}, description);
}

inline Json name(std::string_view description = {}) {
    return with(of_type("string", description), {{"minLength", 1}});
}

inline Json seconds(std::string_view description) {
    return with(of_type("number", description), {{"minimum", 0}});
}

inline Json choice(std::initializer_list<std::string_view> names, std::string_view description = {}) {
    return described({{"enum", names}}, description);
}

inline Json list_of(Json items, std::string_view description = {}) {
    return described({{"type", "array"}, {"items", std::move(items)}}, description);
}

/// An object whose fields the file names.
inline Json map_of(Json values, std::string_view description = {}) {
    return described({{"type", "object"}, {"additionalProperties", std::move(values)}}, description);
}

/// An object with these fields and no others.
inline Json record(Json fields, std::initializer_list<std::string_view> required = {}) {
    Json schema{{"type", "object"}, {"properties", std::move(fields)}, {"additionalProperties", false}};
    if (required.size() > 0) {
        schema["required"] = required;
    }
    return schema;
}

/// Holds for an object that has this field with this value.
inline Json has_field(const std::string& field, Json value) {
    return {{"type", "object"},
            {"properties", {{field, {{"const", std::move(value)}}}}},
            {"required", Json::array({field})}};
}

inline Json format_number() {
    return with(of_type("integer", "The format's version."), {{"minimum", 1}, {"maximum", 1}});
}

}  // namespace graft::detail::schema
