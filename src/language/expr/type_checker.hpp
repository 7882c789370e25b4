#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "language/expr/expression_fault.hpp"
#include "language/expr/term.hpp"

namespace graft::detail {

/// Builds terms from typed operands, and notes a fault when they do not fit.
class TypeChecker {
public:
    TypeChecker(TermPool& pool, ExpressionFault& fault) : pool_(pool), fault_(fault) {}

    /// How tightly a binary operator binds; 0 for any other mark.
    [[nodiscard]] static int precedence(std::string_view mark);
    [[nodiscard]] static bool is_prefix(std::string_view mark);
    /// Each is such as "min(a, b)".
    [[nodiscard]] static std::vector<std::string> function_signatures();

    /// Notes a fault there, and returns a term to go on with.
    const Term& refuse(Symbol place, std::string message = {});

    const Term& unary(Symbol symbol, const Term& operand);
    const Term& binary(Symbol symbol, const Term& left, const Term& right);
    const Term& choice(Symbol symbol, const Term& test, const Term& if_true, const Term& if_false);
    const Term& component(Symbol axis, const Term& vector);
    const Term& item(Symbol bracket, const Term& list, const Term& index);
    const Term& call(Symbol function, std::span<const Term* const> arguments);

    /// The term as that type, or null. An int becomes a float; of floats, only a whole literal becomes an
    /// int.
    const Term* convert(const Term& term, const ValueType& wanted);
    /// A number kept within the bounds. NaN becomes the lower one.
    const Term& bounded(const Term& number, std::optional<double> min, std::optional<double> max);

private:
    /// The operators and functions, each with the member below that builds it.
    struct Tables;

    const Term& make(Term::Function function, ValueKind result, const Term* first = nullptr,
                     const Term* second = nullptr);
    /// Both operands are words of type T.
    template <class T, class Operation>
    const Term& make_binary(ValueKind result, const Term& left, const Term& right);
    const Term& require(Symbol symbol, const Term& operand, ValueKind kind);
    void require_number(Symbol symbol, const Term& operand);
    [[nodiscard]] bool require_list(Symbol symbol, const Term& operand);
    const Term& choice_named(Symbol symbol, const Term& text, const ValueType& type);
    template <class Operation>
    const Term& on_numbers(Symbol symbol, const Term& left, const Term& right);
    template <class Operation>
    const Term& on_number(Symbol symbol, const Term& operand);
    template <bool Wanted>
    const Term& equality(Symbol symbol, const Term& left, const Term& right);
    /// An operation on two operands of one kind.
    template <ValueKind Kind, Term::Function Function, ValueKind Result = Kind>
    const Term& on_pair(Symbol symbol, const Term& left, const Term& right);
    const Term& negation(Symbol symbol, const Term& operand);
    const Term& floor(Symbol symbol, const Term& operand);
    const Term& clamp(Symbol symbol, const Term& number, const Term& low, const Term& high);
    const Term& now(Symbol symbol);

    const Term& self(Symbol symbol);
    const Term& count(Symbol symbol, const Term& list);
    const Term& lerp(Symbol symbol, const Term& from, const Term& to, const Term& fraction);
    const Term& curve(Symbol symbol, std::span<const Term* const> operands);
    template <class Operation>
    const Term& on_float(Symbol symbol, const Term& operand);

    TermPool& pool_;
    ExpressionFault& fault_;
};

}  // namespace graft::detail
