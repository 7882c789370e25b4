#include "reader/key_reader.hpp"

#include "base/text.hpp"
#include "expr/lexer.hpp"
#include "schema/value_json.hpp"

namespace graft::detail {

namespace {

Value read_initial(JsonRef declaration, TreeSchema& schema, Problems& problems) {
    const std::string subject = "the key " + in_quotes(declaration.name());
    if (!declaration.is_object()) {
        problems.error(declaration.location(),
                       subject + R"( must be declared like { "type": "int", "default": 6 })");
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

std::vector<KeyDeclaration> read_keys(JsonRef keys, TreeSchema& schema, Problems& problems) {
    std::vector<KeyDeclaration> declarations;
    for (const JsonRef field : keys) {
        if (problems.is_full()) {
            break;
        }
        if (!is_key_name(field.name())) {
            problems.error(
                field.name_location(),
                in_quotes(field.name()) +
                    " cannot name a key: use letters, digits and _, start with no digit, and avoid "
                    "true, false and none");
        }
        declarations.push_back({field, read_initial(field, schema, problems)});
    }
    return declarations;
}

}  // namespace graft::detail
