#include "language/reader/key_reader.hpp"

#include <array>
#include <utility>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/expr/lexer.hpp"
#include "language/schema/value_json.hpp"

namespace graft::detail {

namespace {

/// `; did you mean ...` for a slip, or for another language's name of a type.
std::string advice_for_type(std::string_view name, const std::vector<std::string_view>& known) {
    using Pair = std::pair<std::string_view, std::string_view>;
    static constexpr std::array synonyms{
        Pair{"boolean", "bool"}, Pair{"integer", "int"}, Pair{"long", "int"},   Pair{"double", "float"},
        Pair{"number", "float"}, Pair{"text", "string"}, Pair{"str", "string"}, Pair{"vector3", "vec3"}};
    for (const auto& [synonym, meant] : synonyms) {
        if (equal_ignoring_case(name, synonym)) {
            return "; did you mean " + in_quotes(meant) + '?';
        }
    }
    const std::string slip = did_you_mean(name, known);
    return slip.empty() ? R"(; a game registers its own, and lists them in the "types" of graft.nodes.json)"
                        : slip;
}

void report_unknown_type(JsonRef name, const Catalog& catalog, Problems& problems) {
    std::vector<std::string_view> known;
    for (const ValueType* type : catalog.value_types()) {
        known.emplace_back(type->name);
    }
    problems.error(name.location(), "unknown key type " + in_quotes(name.text()) + ": it must be " +
                                        one_of(known) + ", or one of those with [] for a list" +
                                        advice_for_type(name.text(), known));
}

Value read_initial(JsonRef declaration, TreeSchema& schema, Problems& problems) {
    const std::string subject = "the key " + in_quotes(declaration.name());
    if (!declaration.is_object()) {
        problems.error(declaration.location(),
                       subject + R"( must be declared like { "type": "int", "default": 6 })");
        return {};
    }
    if (const JsonRef name = declaration.find("type");
        name.is_string() && read_type_name(name, schema.catalog(), problems) == nullptr) {
        return {};
    }
    Validator& validator = schema.validator();
    const Fields fields = validator.fields(declaration, validator.definition("key"), {subject}, problems);
    if (!fields["type"]) {
        return {};
    }
    const ValueType& type = *schema.catalog().find_value_type(fields["type"].text());
    const Value given = fields["default"]
                            ? read_literal(fields["default"], type, "the default of " + subject, problems)
                            : Value{};
    return given ? given : Value{type};
}

}  // namespace

const ValueType* read_type_name(JsonRef name, const Catalog& catalog, Problems& problems) {
    const ValueType* type = catalog.find_value_type(name.text());
    if (type == nullptr) {
        report_unknown_type(name, catalog, problems);
    }
    return type;
}

void check_identifier(JsonRef field, std::string_view what, Problems& problems) {
    if (!is_key_name(field.name())) {
        problems.error(
            field.name_location(),
            in_quotes(field.name()) + " cannot name " + std::string{what} +
                ": use letters, digits and _, start with no digit, and avoid true, false and none");
    }
}

Vector<String> read_former_names(JsonRef was) {
    Vector<String> names;
    for (const JsonRef name : was) {
        names.push_back(name.text());
    }
    return names;
}

std::vector<KeyDeclaration> read_keys(JsonRef keys, TreeSchema& schema, Problems& problems) {
    std::vector<KeyDeclaration> declarations;
    for (const JsonRef field : keys) {
        if (problems.is_full()) {
            break;
        }
        check_identifier(field, "a key", problems);
        declarations.push_back({field, read_initial(field, schema, problems)});
    }
    return declarations;
}

}  // namespace graft::detail
