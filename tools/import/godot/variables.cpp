#include "import/godot/variables.hpp"

#include <utility>

#include "import/literals.hpp"

namespace graft::importer::godot {

Operand Operand::constant(std::string text) {
    const std::optional<Literal> literal = literal_of(Value{text});
    return {literal ? literal->type : "", std::nullopt, std::move(text)};
}

std::optional<Literal> Operand::literal() const {
    return key ? std::nullopt : literal_of(Value{text});
}

std::optional<std::string> Operand::graft_text() const {
    const std::optional<Literal> value = literal();
    if (!value) {
        return key ? std::optional{text} : std::nullopt;
    }
    if (type == "string") {
        const std::string words = Value{text}.string().value_or("'");
        const bool is_plain = words.size() < 1000 && words.find('\'') == std::string::npos;
        return is_plain ? std::optional{'\'' + words + '\''} : std::nullopt;
    }
    if (type == "float" && value->json.find_first_of(".e") == std::string::npos) {
        return value->json + ".0";
    }
    if (type == "entity") {
        return "none";
    }
    return is_scalar_type(type) ? std::optional{value->json} : std::nullopt;
}

std::optional<Argument> Operand::as_any(std::string name) const {
    const std::optional<Literal> value = literal();
    if (!value) {
        return key ? std::optional{Argument{std::move(name), Argument::Form::Key, text, type}} : std::nullopt;
    }
    // JSON has no word for no entity, and to Graft 2.0 is an int.
    if (type == "entity" || (type == "float" && parse_int(value->json))) {
        return Argument{std::move(name), Argument::Form::Expression, graft_text().value_or(""), type};
    }
    const bool is_plain =
        is_scalar_type(type) || type == "vec3" || (type == "string" && !text.starts_with("Resource("));
    return is_plain ? std::optional{Argument{std::move(name), Argument::Form::Json, value->json, type}}
                    : std::nullopt;
}

Operand Variables::variable(std::string_view name) {
    const KeyId id = ledger_.keys.entry(tree_, name);
    return {ledger_.keys.known_type(id), id, ledger_.keys.name(id)};
}

Operand Variables::written(std::string_view name) {
    ledger_.written.insert(ledger_.keys.entry(tree_, name));
    return variable(name);
}

Operand Variables::own(std::string_view name, std::string_view type, std::string_view first_value) {
    const KeyId id = ledger_.keys.entry(tree_, name);
    ledger_.own.insert(id);
    const std::optional<Literal> first =
        Value{first_value}.is_null() ? std::nullopt : literal_of(Value{first_value});
    if (first) {
        ledger_.defaults.insert_or_assign(id, *first);
    }
    // An int may yet turn out to be given a float.
    const std::string_view known = type.empty() && first ? first->type : type;
    ledger_.keys.offer(id, known, known == "int" ? Evidence::Value : Evidence::Declared);
    return variable(name);
}

Operand Variables::operand(const Attribute& attribute) {
    if (!attribute.is_entry) {
        return Operand::constant(attribute.value.empty() ? "null" : attribute.value);
    }
    Operand named = variable(attribute.value);
    expect(named, attribute.type, Evidence::Hint);
    return named;
}

void Variables::expect(Operand& operand, std::string_view type, Evidence evidence) {
    if (operand.key) {
        ledger_.keys.offer(*operand.key, type, evidence);
        operand.type = ledger_.keys.known_type(*operand.key);
    }
}

std::string Variables::final_type(const Operand& operand) const {
    return operand.key ? ledger_.keys.type(*operand.key) : operand.type;
}

}  // namespace graft::importer::godot
