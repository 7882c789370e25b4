#include "language/expr/type_checker.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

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

bool is_number(const Term& term) {
    return term.kind() == ValueKind::Int || term.kind() == ValueKind::Float;
}

std::string type_of(const Term& term) {
    return with_article(term.type->name);
}

/// As in `stance == 'crouch'`, or `job == ''`.
bool names_a_choice(const Term& text, const Term& other) {
    return text.is_literal() && text.kind() == ValueKind::String &&
           (!other.type->sketch.choices.empty() ||
            (other.type == &tree_type() && static_cast<const std::string*>(text.constant.object)->empty()));
}

std::string advice_for_comparing(const Term& left, const Term& right) {
    if (left.type == &tree_type() || right.type == &tree_type()) {
        return "; a tree compares only with another, or with '' for no tree";
    }
    return left.kind() == ValueKind::Entity || right.kind() == ValueKind::Entity
               ? "; write none for no entity"
               : "";
}

using OperandTerms = std::span<const Term* const>;

/// An operator or function. operation() makes it from its code, so it cannot lack that or miscount its
/// operands.
struct NamedOperation {
    std::string_view name;
    /// It is empty for a function that counts them itself.
    std::optional<std::size_t> operand_count;
    const Term& (&build)(TypeChecker&, Symbol, OperandTerms);
    /// For a binary operator.
    int precedence = 0;
    /// For a function, such as "x, low, high".
    std::string_view operand_names{};
};

template <class... Terms>
constexpr std::size_t count_operands(const Term& (TypeChecker::* /*build*/)(Symbol, Terms...)) {
    return sizeof...(Terms);
}

template <auto Build>
const Term& spread_operands(TypeChecker& types, Symbol symbol, OperandTerms operands) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) -> const Term& {
        return (types.*Build)(symbol, *operands[Index]...);
    }(std::make_index_sequence<count_operands(Build)>{});
}

template <auto Build>
constexpr NamedOperation operation(std::string_view name, int precedence = 0) {
    return {name, count_operands(Build), spread_operands<Build>, precedence};
}

template <auto Build>
constexpr NamedOperation named_function(std::string_view name, std::string_view operand_names) {
    return {name, count_operands(Build), spread_operands<Build>, 0, operand_names};
}

template <auto Build>
const Term& pass_operands(TypeChecker& types, Symbol symbol, OperandTerms operands) {
    return (types.*Build)(symbol, operands);
}

const NamedOperation* find_operation(std::span<const NamedOperation> table, std::string_view name) {
    const auto found = std::ranges::find(table, name, &NamedOperation::name);
    return found == table.end() ? nullptr : &*found;
}

/// `what` is what messages call the table's entries.
const Term& build_operation(TypeChecker& types, std::span<const NamedOperation> table, std::string_view what,
                            Symbol symbol, OperandTerms operands) {
    const NamedOperation* found = find_operation(table, symbol.text);
    if (found == nullptr) {
        std::vector<std::string_view> names(table.size());
        std::ranges::transform(table, names.begin(), &NamedOperation::name);
        return types.refuse(symbol, "unknown " + std::string{what} + ' ' + in_quotes(symbol.text) +
                                        suggest_or_list(symbol.text, names));
    }
    const std::size_t wanted = found->operand_count.value_or(operands.size());
    if (operands.size() != wanted) {
        return types.refuse(symbol, in_quotes(symbol.text) + " takes " + std::to_string(wanted) +
                                        (wanted == 1 ? " argument, not " : " arguments, not ") +
                                        std::to_string(operands.size()));
    }
    return found->build(types, symbol, operands);
}

}  // namespace

const Term& TypeChecker::refuse(Symbol place, std::string message) {
    fault_.note(place.offset, std::move(message));
    return pool_.literal(Int{0});
}

void TypeChecker::require_number(Symbol symbol, const Term& operand) {
    if (is_number(operand)) {
        return;
    }
    const bool is_comparison = symbol.text[0] == '<' || symbol.text[0] == '>';
    const bool is_chain = is_comparison && operand.kind() == ValueKind::Bool;
    refuse(symbol, in_quotes(symbol.text) + " needs a number, not " + type_of(operand) +
                       (is_chain ? "; join two comparisons with &&" : ""));
}

bool TypeChecker::require_list(Symbol symbol, const Term& operand) {
    if (operand.type->item_type == nullptr) {
        refuse(symbol, in_quotes(symbol.text) + " needs a list, not " + type_of(operand));
    }
    return operand.type->item_type != nullptr;
}

const Term& TypeChecker::choice_named(Symbol symbol, const Term& text, const ValueType& type) {
    const Value choice{type};
    const auto fault =
        value_from_json(type, *static_cast<const std::string*>(text.constant.object), choice.data());
    return fault ? refuse(symbol, with_article(type.name) + ' ' + *fault) : pool_.literal(choice);
}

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
        return refuse(symbol, in_quotes(symbol.text) + " needs " + with_article(builtin_type(kind).name) +
                                  ", not " + type_of(operand));
    }
    return *converted;
}

template <class T, class Operation>
const Term& TypeChecker::make_binary(ValueKind result, const Term& left, const Term& right) {
    if (left.function == &read_own_word && right.is_literal()) {
        return pool_.add({.function = &op::key_with_literal<T, Operation>,
                          .operands = {&right},
                          .constant = left.constant,
                          .type = &builtin_type(result)});
    }
    return make(&op::binary<T, Operation>, result, &left, &right);
}

template <class Operation>
const Term& TypeChecker::on_numbers(Symbol symbol, const Term& left, const Term& right) {
    constexpr bool compares = std::is_same_v<std::invoke_result_t<Operation, Int, Int>, bool>;
    if (left.kind() == ValueKind::Int && right.kind() == ValueKind::Int) {
        return make_binary<Int, Operation>(compares ? ValueKind::Bool : ValueKind::Int, left, right);
    }
    const Term& first = require(symbol, left, ValueKind::Float);
    const Term& second = require(symbol, right, ValueKind::Float);
    return make_binary<double, Operation>(compares ? ValueKind::Bool : ValueKind::Float, first, second);
}

template <class Operation>
const Term& TypeChecker::on_number(Symbol symbol, const Term& operand) {
    require_number(symbol, operand);
    return make(operand.kind() == ValueKind::Int ? &op::unary<Int, Operation> : &op::unary<double, Operation>,
                operand.kind(), &operand);
}

template <bool Wanted>
const Term& TypeChecker::equality(Symbol symbol, const Term& left, const Term& right) {
    using Comparison = std::conditional_t<Wanted, std::equal_to<>, std::not_equal_to<>>;
    if (is_number(left) && is_number(right)) {
        return on_numbers<Comparison>(symbol, left, right);
    }
    if (names_a_choice(left, right)) {
        return equality<Wanted>(symbol, right, left);
    }
    if (names_a_choice(right, left)) {
        return make(&op::same_object<Wanted>, ValueKind::Bool, &left,
                    &choice_named(symbol, right, *left.type));
    }
    if (left.type != right.type) {
        return refuse(symbol, in_quotes(symbol.text) + " cannot compare " + type_of(left) + " with " +
                                  type_of(right) + advice_for_comparing(left, right));
    }
    // An entity is a word like an int.
    return left.kind() == ValueKind::Entity ? make_binary<Int, Comparison>(ValueKind::Bool, left, right)
                                            : make(&op::same_object<Wanted>, ValueKind::Bool, &left, &right);
}

template <ValueKind Kind, Term::Function Function, ValueKind Result>
const Term& TypeChecker::on_pair(Symbol symbol, const Term& left, const Term& right) {
    const Term& first = require(symbol, left, Kind);
    return make(Function, Result, &first, &require(symbol, right, Kind));
}

const Term& TypeChecker::negation(Symbol symbol, const Term& operand) {
    return make(&op::unary<bool, std::logical_not<>>, ValueKind::Bool,
                &require(symbol, operand, ValueKind::Bool));
}

const Term& TypeChecker::floor(Symbol symbol, const Term& operand) {
    return operand.kind() == ValueKind::Int ? operand
                                            : make(&op::unary<double, op::Floor>, ValueKind::Int,
                                                   &require(symbol, operand, ValueKind::Float));
}

const Term& TypeChecker::clamp(Symbol symbol, const Term& number, const Term& low, const Term& high) {
    return on_numbers<op::Least>(symbol, on_numbers<op::Greatest>(symbol, number, low), high);
}

const Term& TypeChecker::now(Symbol /*symbol*/) {
    return make(&op::now, ValueKind::Float);
}

const Term& TypeChecker::self(Symbol /*symbol*/) {
    return make(&op::self, ValueKind::Entity);
}

template <class Operation>
const Term& TypeChecker::on_float(Symbol symbol, const Term& operand) {
    return make(&op::unary<double, Operation>, ValueKind::Float, &require(symbol, operand, ValueKind::Float));
}

const Term& TypeChecker::count(Symbol symbol, const Term& list) {
    return require_list(symbol, list) ? make(&op::count, ValueKind::Int, &list) : refuse(symbol);
}

const Term& TypeChecker::item(Symbol bracket, const Term& list, const Term& index) {
    if (!require_list(bracket, list)) {
        return refuse(bracket);
    }
    const ValueType& type = *list.type->item_type;
    return pool_.add({.function = &op::item,
                      .operands = {&list, &require(bracket, index, ValueKind::Int)},
                      .constant = {.object = &pool_.literal(Value{type})},
                      .type = &type});
}

const Term& TypeChecker::lerp(Symbol symbol, const Term& from, const Term& to, const Term& fraction) {
    const auto real = [&](const Term& operand) { return &require(symbol, operand, ValueKind::Float); };
    return pool_.with_operands(&op::lerp, builtin_type(ValueKind::Float),
                               {real(from), real(to), real(fraction)});
}

const Term& TypeChecker::curve(Symbol symbol, std::span<const Term* const> operands) {
    if (operands.size() < 3 || operands.size() % 2 == 0) {
        return refuse(symbol, R"("curve" takes a value, and then the x and the y of each point)");
    }
    Vector<const Term*> reals;
    double last_x = -std::numeric_limits<double>::infinity();
    for (const Term* operand : operands) {
        const Term& real = *reals.emplace_back(&require(symbol, *operand, ValueKind::Float));
        if (reals.size() % 2 == 0 && real.is_literal() &&
            std::exchange(last_x, real.constant.real) > real.constant.real) {
            return refuse(symbol, R"(the points of a "curve" must be in order of their x)");
        }
    }
    return pool_.with_operands(&op::curve, builtin_type(ValueKind::Float), std::move(reals));
}

struct TypeChecker::Tables {
    using Types = TypeChecker;

    static constexpr std::array prefixes{
        operation<&Types::negation>("!"),
        operation<&Types::on_number<op::Wrapping<std::negate<>>>>("-"),
    };
    static constexpr std::array infixes{
        operation<&Types::on_pair<ValueKind::Bool, &op::either>>("||", 1),
        operation<&Types::on_pair<ValueKind::Bool, &op::both>>("&&", 2),
        operation<&Types::equality<true>>("==", 3),
        operation<&Types::equality<false>>("!=", 3),
        operation<&Types::on_numbers<std::less<>>>("<", 4),
        operation<&Types::on_numbers<std::less_equal<>>>("<=", 4),
        operation<&Types::on_numbers<std::greater<>>>(">", 4),
        operation<&Types::on_numbers<std::greater_equal<>>>(">=", 4),
        operation<&Types::on_numbers<op::Wrapping<std::plus<>>>>("+", 5),
        operation<&Types::on_numbers<op::Wrapping<std::minus<>>>>("-", 5),
        operation<&Types::on_numbers<op::Wrapping<std::multiplies<>>>>("*", 6),
        operation<&Types::on_pair<ValueKind::Float, &op::divide<double>>>("/", 6),
        operation<&Types::on_pair<ValueKind::Int, &op::divide<Int>>>("%", 6),
    };
    static constexpr std::array functions{
        named_function<&Types::on_number<op::Absolute>>("abs", "x"),
        named_function<&Types::on_numbers<op::Least>>("min", "a, b"),
        named_function<&Types::on_numbers<op::Greatest>>("max", "a, b"),
        named_function<&Types::clamp>("clamp", "x, low, high"),
        named_function<&Types::floor>("floor", "x"),
        named_function<&Types::on_pair<ValueKind::Vec3, &op::binary<Vec3, op::Distance>, ValueKind::Float>>(
            "distance", "p, q"),
        named_function<&Types::now>("now", ""),
        named_function<&Types::on_pair<ValueKind::Float, &op::random>>("random", "a, b"),
        named_function<&Types::on_float<op::SquareRoot>>("sqrt", "x"),
        named_function<&Types::on_pair<ValueKind::Float, &op::binary<double, op::Power>>>("pow", "x, y"),
        named_function<&Types::on_float<op::Exponential>>("exp", "x"),
        named_function<&Types::lerp>("lerp", "a, b, t"),
        NamedOperation{"curve", std::nullopt, pass_operands<&Types::curve>, 0, "x, x1, y1, x2, y2, ..."},
        named_function<&Types::count>("count", "list"),
        named_function<&Types::self>("self", ""),
    };
};

int TypeChecker::precedence(std::string_view mark) {
    const NamedOperation* infix = find_operation(Tables::infixes, mark);
    return infix != nullptr ? infix->precedence : 0;
}

std::vector<std::string> TypeChecker::function_signatures() {
    std::vector<std::string> signatures(Tables::functions.size());
    std::ranges::transform(Tables::functions, signatures.begin(), [](const NamedOperation& function) {
        return std::string{function.name} + '(' + std::string{function.operand_names} + ')';
    });
    return signatures;
}

bool TypeChecker::is_prefix(std::string_view mark) {
    return find_operation(Tables::prefixes, mark) != nullptr;
}

const Term& TypeChecker::unary(Symbol symbol, const Term& operand) {
    return build_operation(*this, Tables::prefixes, "operator", symbol, std::array{&operand});
}

const Term& TypeChecker::binary(Symbol symbol, const Term& left, const Term& right) {
    return build_operation(*this, Tables::infixes, "operator", symbol, std::array{&left, &right});
}

const Term& TypeChecker::call(Symbol function, std::span<const Term* const> arguments) {
    return build_operation(*this, Tables::functions, "function", function, arguments);
}

const Term& TypeChecker::choice(Symbol symbol, const Term& test, const Term& if_true, const Term& if_false) {
    const Term& condition = require(symbol, test, ValueKind::Bool);
    const bool mixes_numbers = is_number(if_true) && is_number(if_false) && if_true.type != if_false.type;
    const ValueType& type = mixes_numbers ? builtin_type(ValueKind::Float) : *if_true.type;
    if (!mixes_numbers && if_false.type != &type) {
        return refuse(symbol, "the two sides of \":\" must have one type, not " + type_of(if_true) + " and " +
                                  type_of(if_false));
    }
    return pool_.add({.function = &op::choose,
                      .operands = {&condition, convert(if_true, type)},
                      .constant = {.object = convert(if_false, type)},
                      .type = &type});
}

const Term& TypeChecker::component(Symbol axis, const Term& vector) {
    if (vector.kind() != ValueKind::Vec3) {
        return refuse(axis, "only a vec3 has parts, and this is " + type_of(vector));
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
    return refuse(axis, "a vec3 has the parts x, y and z, not " + in_quotes(axis.text) +
                            advice_for_lookalike(axis.text));
}

const Term& TypeChecker::bounded(const Term& number, std::optional<double> min, std::optional<double> max) {
    const bool is_whole = number.kind() == ValueKind::Int;
    const auto bound = [&](double real, double rounded) {
        return &(is_whole ? pool_.literal(op::Floor{}(rounded)) : pool_.literal(real));
    };
    const Term* const low = min ? bound(*min, std::ceil(*min)) : nullptr;
    const Term* const high = max ? bound(*max, *max) : nullptr;
    if (number.function == &read_own_word && low != nullptr) {
        const Term& highest = is_whole ? pool_.literal(std::numeric_limits<Int>::max())
                                       : pool_.literal(std::numeric_limits<double>::infinity());
        return pool_.add({.function = is_whole ? &op::read_bounded_key<Int> : &op::read_bounded_key<double>,
                          .operands = {low, high != nullptr ? high : &highest},
                          .constant = number.constant,
                          .type = number.type});
    }
    // The bound goes first, because std::min and std::max keep their first argument when the other is NaN.
    const Term& raised = low != nullptr ? on_numbers<op::Greatest>({}, *low, number) : number;
    return high != nullptr ? on_numbers<op::Least>({}, *high, raised) : raised;
}

}  // namespace graft::detail
