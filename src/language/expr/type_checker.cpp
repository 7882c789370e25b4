#include "language/expr/type_checker.hpp"

#include <algorithm>
#include <array>
#include <type_traits>

#include <nlohmann/json.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/expr/lexer.hpp"
#include "language/expr/operations.hpp"
#include "language/schema/value_json.hpp"

namespace graft::detail {

namespace {

namespace op = operations;
using op::Int;

constexpr std::array<std::string_view, 8> functions{"abs",   "min",      "max", "clamp",
                                                    "floor", "distance", "now", "random"};
constexpr std::array<std::size_t, functions.size()> argument_counts{1, 2, 2, 3, 1, 2, 0, 2};

bool is_number(const Term& term) {
    return term.kind() == ValueKind::Int || term.kind() == ValueKind::Float;
}

std::string type_of(const Term& term) {
    return with_article(term.type->name);
}

void require_number(Symbol symbol, const Term& operand) {
    if (!is_number(operand)) {
        const bool is_comparison = symbol.text[0] == '<' || symbol.text[0] == '>';
        const bool is_chain = is_comparison && operand.kind() == ValueKind::Bool;
        throw ExpressionError{symbol.offset, in_quotes(symbol.text) + " needs a number, not " +
                                                 type_of(operand) +
                                                 (is_chain ? "; join two comparisons with &&" : "")};
    }
}

/// As in `stance == 'crouch'`.
bool names_a_choice(const Term& text, const Term& other) {
    return text.is_literal() && text.kind() == ValueKind::String && !other.type->sketch.choices.empty();
}

Value choice_named(Symbol symbol, const Term& text, const ValueType& type) {
    Value choice{type};
    if (const auto fault =
            value_from_json(type, *static_cast<const std::string*>(text.constant.object), choice.data())) {
        throw ExpressionError{symbol.offset, with_article(type.name) + ' ' + *fault};
    }
    return choice;
}

void check_argument_count(Symbol function, std::size_t given) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(functions, function.text) - functions.begin());
    if (index == functions.size()) {
        throw ExpressionError{function.offset, "unknown function " + in_quotes(function.text) +
                                                   suggest_or_list(function.text, functions)};
    }
    const std::size_t wanted = argument_counts.at(index);
    if (given != wanted) {
        throw ExpressionError{function.offset, in_quotes(function.text) + " takes " + std::to_string(wanted) +
                                                   (wanted == 1 ? " argument, not " : " arguments, not ") +
                                                   std::to_string(given)};
    }
}

}  // namespace

const Term& TypeChecker::make(Term::Function function, ValueKind result, const Term* first,
                              const Term* second) {
    return pool_.add({.function = function, .operands = {first, second}, .type = &builtin_type(result)});
}

const Term* TypeChecker::convert(const Term& term, const ValueType& wanted) {
    if (term.type == &wanted) {
        return &term;
    }
    if (term.kind() == ValueKind::Int && wanted.id.kind == ValueKind::Float) {
        return term.is_literal() ? &pool_.literal(static_cast<double>(term.constant.whole))
                                 : &make(&op::unary<Int, op::ToFloat>, ValueKind::Float, &term);
    }
    if (term.is_literal() && term.kind() == ValueKind::Float && wanted.id.kind == ValueKind::Int) {
        const double real = term.constant.real;
        return real == std::floor(real) && std::abs(real) < 0x1p63 ? &pool_.literal(static_cast<Int>(real))
                                                                   : nullptr;
    }
    return nullptr;
}

const Term& TypeChecker::require(Symbol symbol, const Term& operand, ValueKind kind) {
    if (kind == ValueKind::Float) {
        require_number(symbol, operand);
    }
    const Term* converted = convert(operand, builtin_type(kind));
    if (converted == nullptr) {
        throw ExpressionError{symbol.offset, in_quotes(symbol.text) + " needs " +
                                                 with_article(builtin_type(kind).name) + ", not " +
                                                 type_of(operand)};
    }
    return *converted;
}

template <class Operation>
const Term& TypeChecker::on_numbers(Symbol symbol, const Term& left, const Term& right) {
    constexpr bool compares = std::is_same_v<std::invoke_result_t<Operation, Int, Int>, bool>;
    if (left.kind() == ValueKind::Int && right.kind() == ValueKind::Int) {
        return make(&op::binary<Int, Operation>, compares ? ValueKind::Bool : ValueKind::Int, &left, &right);
    }
    const Term& first = require(symbol, left, ValueKind::Float);
    const Term& second = require(symbol, right, ValueKind::Float);
    return make(&op::binary<double, Operation>, compares ? ValueKind::Bool : ValueKind::Float, &first,
                &second);
}

template <class Operation>
const Term& TypeChecker::on_number(Symbol symbol, const Term& operand) {
    require_number(symbol, operand);
    return make(operand.kind() == ValueKind::Int ? &op::unary<Int, Operation> : &op::unary<double, Operation>,
                operand.kind(), &operand);
}

template <bool Wanted>
const Term& TypeChecker::equality(Symbol symbol, const Term& left, const Term& right) {
    if (is_number(left) && is_number(right)) {
        return on_numbers<std::conditional_t<Wanted, std::equal_to<>, std::not_equal_to<>>>(symbol, left,
                                                                                            right);
    }
    if (names_a_choice(left, right)) {
        return equality<Wanted>(symbol, right, left);
    }
    if (names_a_choice(right, left)) {
        return make(&op::same_object<Wanted>, ValueKind::Bool, &left,
                    &pool_.literal(choice_named(symbol, right, *left.type)));
    }
    if (left.type != right.type) {
        const bool has_entity = left.kind() == ValueKind::Entity || right.kind() == ValueKind::Entity;
        throw ExpressionError{symbol.offset, in_quotes(symbol.text) + " cannot compare " + type_of(left) +
                                                 " with " + type_of(right) +
                                                 (has_entity ? "; write none for no entity" : "")};
    }
    return make(&op::same_object<Wanted>, ValueKind::Bool, &left, &right);
}

const Term& TypeChecker::unary(Symbol symbol, const Term& operand) {
    if (symbol.text == "!") {
        return make(&op::unary<bool, std::logical_not<>>, ValueKind::Bool,
                    &require(symbol, operand, ValueKind::Bool));
    }
    return on_number<op::Wrapping<std::negate<>>>(symbol, operand);
}

const Term& TypeChecker::binary(Symbol symbol, const Term& left, const Term& right) {
    const std::string_view text = symbol.text;
    if (text == "&&" || text == "||") {
        const Term& first = require(symbol, left, ValueKind::Bool);
        return make(text == "&&" ? &op::both : &op::either, ValueKind::Bool, &first,
                    &require(symbol, right, ValueKind::Bool));
    }
    if (text == "==" || text == "!=") {
        return text == "==" ? equality<true>(symbol, left, right) : equality<false>(symbol, left, right);
    }
    if (text == "<" || text == "<=") {
        return text == "<" ? on_numbers<std::less<>>(symbol, left, right)
                           : on_numbers<std::less_equal<>>(symbol, left, right);
    }
    if (text == ">" || text == ">=") {
        return text == ">" ? on_numbers<std::greater<>>(symbol, left, right)
                           : on_numbers<std::greater_equal<>>(symbol, left, right);
    }
    return arithmetic(symbol, left, right);
}

const Term& TypeChecker::arithmetic(Symbol symbol, const Term& left, const Term& right) {
    switch (symbol.text[0]) {
        case '+':
            return on_numbers<op::Wrapping<std::plus<>>>(symbol, left, right);
        case '-':
            return on_numbers<op::Wrapping<std::minus<>>>(symbol, left, right);
        case '*':
            return on_numbers<op::Wrapping<std::multiplies<>>>(symbol, left, right);
        default:
            break;
    }
    const ValueKind kind = symbol.text == "/" ? ValueKind::Float : ValueKind::Int;
    const Term& dividend = require(symbol, left, kind);
    return make(kind == ValueKind::Float ? &op::divide<double> : &op::divide<Int>, kind, &dividend,
                &require(symbol, right, kind));
}

const Term& TypeChecker::choice(Symbol symbol, const Term& test, const Term& if_true, const Term& if_false) {
    const Term& condition = require(symbol, test, ValueKind::Bool);
    const bool mixes_numbers = is_number(if_true) && is_number(if_false) && if_true.type != if_false.type;
    const ValueType& type = mixes_numbers ? builtin_type(ValueKind::Float) : *if_true.type;
    if (!mixes_numbers && if_false.type != &type) {
        throw ExpressionError{symbol.offset, "the two sides of \":\" must have one type, not " +
                                                 type_of(if_true) + " and " + type_of(if_false)};
    }
    return pool_.add({.function = &op::choose,
                      .operands = {&condition, convert(if_true, type)},
                      .constant = {.object = convert(if_false, type)},
                      .type = &type});
}

const Term& TypeChecker::component(Symbol axis, const Term& vector) {
    if (vector.kind() != ValueKind::Vec3) {
        throw ExpressionError{axis.offset, "only a vec3 has parts, and this is " + type_of(vector)};
    }
    if (axis.text == "x") {
        return make(&op::unary<Vec3, op::Component<&Vec3::x>>, ValueKind::Float, &vector);
    }
    if (axis.text == "y") {
        return make(&op::unary<Vec3, op::Component<&Vec3::y>>, ValueKind::Float, &vector);
    }
    if (axis.text == "z") {
        return make(&op::unary<Vec3, op::Component<&Vec3::z>>, ValueKind::Float, &vector);
    }
    throw ExpressionError{axis.offset, "a vec3 has the parts x, y and z, not " + in_quotes(axis.text) +
                                           advice_for_lookalike(axis.text)};
}

const Term& TypeChecker::call(Symbol function, std::span<const Term* const> arguments) {
    check_argument_count(function, arguments.size());
    const std::string_view name = function.text;
    if (name == "now") {
        return make(&op::now, ValueKind::Float);
    }
    const Term& first = *arguments[0];
    if (name == "abs") {
        return on_number<op::Absolute>(function, first);
    }
    if (name == "floor") {
        return first.kind() == ValueKind::Int ? first
                                              : make(&op::unary<double, op::Floor>, ValueKind::Int,
                                                     &require(function, first, ValueKind::Float));
    }
    const Term& second = *arguments[1];
    if (name == "min") {
        return on_numbers<op::Least>(function, first, second);
    }
    if (name == "max" || name == "clamp") {
        const Term& raised = on_numbers<op::Greatest>(function, first, second);
        return name == "max" ? raised : on_numbers<op::Least>(function, raised, *arguments[2]);
    }
    const ValueKind kind = name == "random" ? ValueKind::Float : ValueKind::Vec3;
    const Term& from = require(function, first, kind);
    return make(name == "random" ? &op::random : &op::binary<Vec3, op::Distance>, ValueKind::Float, &from,
                &require(function, second, kind));
}

const Term& TypeChecker::bounded(const Term& number, std::optional<double> min, std::optional<double> max) {
    const bool is_whole = number.kind() == ValueKind::Int;
    const Term* result = &number;
    // The bound goes first, because std::min and std::max keep their first argument when the other is NaN.
    if (min) {
        const Term& bound = is_whole ? pool_.literal(op::Floor{}(std::ceil(*min))) : pool_.literal(*min);
        result = &on_numbers<op::Greatest>({}, bound, *result);
    }
    if (max) {
        const Term& bound = is_whole ? pool_.literal(op::Floor{}(*max)) : pool_.literal(*max);
        result = &on_numbers<op::Least>({}, bound, *result);
    }
    return *result;
}

}  // namespace graft::detail
