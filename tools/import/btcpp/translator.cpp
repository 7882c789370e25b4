#include "import/btcpp/translator.hpp"

#include <map>
#include <utility>

#include "base/known.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/literals.hpp"

namespace graft::importer::btcpp {

namespace {

constexpr int choice_level = 0;
constexpr int unary_level = 7;
constexpr int atom_level = 8;

int level_of(const std::string& mark) {
    static const std::map<std::string_view, int> levels{{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3},
                                                        {"<", 4},  {"<=", 4}, {">", 4},  {">=", 4},
                                                        {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6}};
    const auto found = levels.find(mark);
    if (found == levels.end()) {
        throw Unconvertible{"Graft's expressions have no " + detail::in_quotes(mark)};
    }
    return found->second;
}

std::string within_limit(std::string text) {
    if (text.size() > detail::limits::expression_length) {
        throw Unconvertible{"it is too long"};
    }
    return text;
}

}  // namespace

std::string Translator::test(const Expression& expression) {
    return within_limit(as(phrase(expression), "bool").text);
}

Argument Translator::value(const Expression& expression, const std::string& type) {
    const bool is_text = expression.kind == Expression::Kind::Literal && expression.type == "string";
    if (const auto json = is_text ? literal_as(expression.text, type) : std::nullopt) {
        return {"", Argument::Form::Json, *json};
    }
    const Phrase result = as(phrase(expression), type);
    if (result.literal) {
        return {"", Argument::Form::Json, detail::known(literal_as(*result.literal, type))};
    }
    return {"", result.level == atom_level ? Argument::Form::Key : Argument::Form::Expression,
            within_limit(result.text)};
}

Node Translator::statement(const Expression& expression) {
    if (expression.kind != Expression::Kind::Assignment) {
        throw Unconvertible{"a statement of it assigns nothing"};
    }
    const KeyTable::Id key = keys_.entry(tree_, expression.operands[0].text);
    return set_node(keys_.name(key), value(expression.operands[1], keys_.type(key)));
}

Translator::Phrase Translator::phrase(const Expression& expression) {
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
        case Expression::Kind::Literal:
            return literal(expression.text, expression.type);
        case Expression::Kind::Name:
            return name(expression.text);
        case Expression::Kind::Unary:
            return unary(expression);
        case Expression::Kind::Binary:
            return binary(expression.text, phrase(operands[0]), phrase(operands[1]));
        case Expression::Kind::Choice:
            return choice(phrase(operands[0]), phrase(operands[1]), phrase(operands[2]));
        case Expression::Kind::Assignment:
            break;
    }
    throw Unconvertible{"Graft's expressions cannot assign"};
}

Translator::Phrase Translator::name(const std::string& source_name) {
    const KeyTable::Id key = keys_.entry(tree_, source_name);
    if (looks_like_an_enum(source_name) && !keys_.is_written(key)) {
        differences_.insert(
            "if " + source_name +
            " is one of the program's enums, it is a key now, and needs the enum's value as its default");
    }
    return {keys_.name(key), keys_.type(key), atom_level};
}

Translator::Phrase Translator::unary(const Expression& expression) {
    const Expression& inner = expression.operands[0];
    if (expression.text == "-") {
        const Phrase number = as_number(phrase(inner));
        return {'-' + within(number, atom_level), number.type, unary_level};
    }
    if (expression.text != "!") {
        throw Unconvertible{"Graft's expressions have no " + detail::in_quotes(expression.text)};
    }
    if (inner.kind == Expression::Kind::Unary && inner.text == "!") {
        return as(phrase(inner.operands[0]), "bool");
    }
    if (inner.kind == Expression::Kind::Binary && (inner.text == "==" || inner.text == "!=")) {
        return equality(inner.text == "==" ? "!=" : "==", phrase(inner.operands[0]),
                        phrase(inner.operands[1]));
    }
    const Phrase operand = phrase(inner);
    if (is_number_type(operand.type)) {
        return joined(operand, "==", literal("0", "int"), "bool");
    }
    return {'!' + within(as(operand, "bool"), unary_level), "bool", unary_level};
}

Translator::Phrase Translator::binary(const std::string& mark, const Phrase& left, const Phrase& right) {
    if (mark == "==" || mark == "!=") {
        return equality(mark, left, right);
    }
    if (mark == "&&" || mark == "||") {
        return joined(as(left, "bool"), mark, as(right, "bool"), "bool");
    }
    if (mark == ".." || (mark == "+" && left.type == "string" && right.type == "string")) {
        throw Unconvertible{"Graft's expressions cannot join text"};
    }
    const Phrase first = as_number(left);
    const Phrase second = as_number(right);
    if (mark == "/" && (!second.literal || parse_float(*second.literal) == 0.0)) {
        differences_.insert("dividing by zero gives 0 here, and infinity there");
    }
    if (mark[0] == '<' || mark[0] == '>') {
        return joined(first, mark, second, "bool");
    }
    return joined(first, mark, second, mark == "/" ? "float" : common_type(first.type, second.type));
}

Translator::Phrase Translator::equality(const std::string& mark, const Phrase& left, const Phrase& right) {
    if (left.type == "float" || right.type == "float") {
        differences_.insert(
            "floats are equal here only if they are the same, and there if they are within 0.0000001");
    }
    if (left.type == right.type) {
        return joined(left, mark, right, "bool");
    }
    if (left.type == "bool" && right.literal && parse_bool(*right.literal).has_value()) {
        return joined(left, mark, as(right, "bool"), "bool");
    }
    return joined(as_number(left), mark, as_number(right), "bool");
}

Translator::Phrase Translator::literal(const std::string& text, const std::string& type) {
    if (type != "string") {
        // Graft reads a long run of digits as an int, which it may not fit.
        const bool needs_point = type == "float" && text.find_first_of(".e") == std::string::npos;
        return {needs_point ? text + ".0" : text, type, text.starts_with('-') ? unary_level : atom_level,
                text};
    }
    if (text.find('\'') != std::string::npos) {
        throw Unconvertible{"text in Graft's expressions cannot hold a quote"};
    }
    return {'\'' + text + '\'', type, atom_level, text};
}

Translator::Phrase Translator::choice(const Phrase& test, const Phrase& if_true, const Phrase& if_false) {
    const bool agree = if_true.type == if_false.type;
    const Phrase first = agree ? if_true : as_number(if_true);
    const Phrase second = agree ? if_false : as_number(if_false);
    return {within(as(test, "bool"), choice_level + 1) + " ? " + within(first, choice_level + 1) + " : " +
                second.text,
            common_type(first.type, second.type), choice_level};
}

Translator::Phrase Translator::as(const Phrase& phrase, const std::string& type) {
    if (phrase.type == type || (phrase.type == "int" && type == "float")) {
        return phrase;
    }
    if (phrase.type == "bool" && is_number_type(type)) {
        return phrase.literal ? literal(phrase.text == "true" ? "1" : "0", "int")
                              : choice(phrase, literal("1", "int"), literal("0", "int"));
    }
    if (const auto json =
            phrase.literal && is_scalar_type(type) ? literal_as(*phrase.literal, type) : std::nullopt) {
        return literal(*json, type);
    }
    if (type == "bool" && is_number_type(phrase.type)) {
        return joined(phrase, "!=", literal("0", "int"), "bool");
    }
    throw Unconvertible{detail::in_quotes(phrase.literal.value_or(phrase.text)) + " is not " +
                        detail::printable(detail::with_article(type))};
}

Translator::Phrase Translator::as_number(const Phrase& phrase) {
    const bool is_whole_text = phrase.type == "string" && phrase.literal && parse_int(*phrase.literal);
    return as(phrase, is_whole_text ? "int" : "float");
}

Translator::Phrase Translator::joined(const Phrase& left, const std::string& mark, const Phrase& right,
                                      std::string type) {
    const int level = level_of(mark);
    return {within(left, level) + ' ' + mark + ' ' + within(right, level + 1), std::move(type), level};
}

std::string Translator::within(const Phrase& phrase, int level) {
    return phrase.level >= level ? phrase.text : '(' + phrase.text + ')';
}

}  // namespace graft::importer::btcpp
