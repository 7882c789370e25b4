// What each operator and function computes. Operands are evaluated left to right.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <type_traits>

#include "base/generator.hpp"
#include "base/inlining.hpp"
#include "language/expr/powers.hpp"
#include "language/expr/term.hpp"

namespace graft::detail::operations {

using Int = std::int64_t;

inline Scalar scalar(bool flag) {
    Scalar value{.whole = 0};
    value.flag = flag;
    return value;
}
inline Scalar scalar(Int whole) {
    return {.whole = whole};
}
inline Scalar scalar(double real) {
    return {.real = real};
}

/// Evaluates a term of type T. A key of the agent's own, which is the commonest, needs no call.
template <class T>
GRAFT_ALWAYS_INLINE decltype(auto) value_of(const Term& term, Environment& environment) {
    if constexpr (std::same_as<T, bool>) {
        const Scalar value =
            term.function == &read_own_flag ? read_own_flag(term, environment) : term.evaluate(environment);
        return value.flag;
    } else if constexpr (std::is_arithmetic_v<T>) {
        return std::bit_cast<T>(term.function == &read_own_word ? read_own_word(term, environment)
                                                                : term.evaluate(environment));
    } else {
        return *static_cast<const T*>(term.evaluate(environment).object);
    }
}

template <class T, std::size_t Index>
GRAFT_ALWAYS_INLINE decltype(auto) operand(const Term& term, Environment& environment) {
    return value_of<T>(*std::get<Index>(term.operands), environment);
}

template <class T, class Operation>
Scalar unary(const Term& term, Environment& environment) {
    return scalar(Operation{}(operand<T, 0>(term, environment)));
}

template <class T, class Operation>
Scalar binary(const Term& term, Environment& environment) {
    const auto& left = operand<T, 0>(term, environment);
    const auto& right = operand<T, 1>(term, environment);
    return scalar(Operation{}(left, right));
}

/// The commonest operation, as in `health < 30`. It reads a key as read_own_word() does, and its operand is a
/// literal.
template <class T, class Operation>
Scalar key_with_literal(const Term& term, Environment& environment) {
    return scalar(Operation{}(std::bit_cast<T>(read_own_word(term, environment)),
                              std::bit_cast<T>(term.operands[0]->constant)));
}

/// Integers wrap, which signed arithmetic may not do.
template <class Operation>
struct Wrapping {
    template <std::same_as<Int>... Ints>
    Int operator()(Ints... operands) const {
        return static_cast<Int>(Operation{}(static_cast<std::uint64_t>(operands)...));
    }
    template <std::same_as<double>... Reals>
    double operator()(Reals... operands) const {
        return Operation{}(operands...);
    }
};

struct Absolute {
    Int operator()(Int whole) const { return whole < 0 ? Wrapping<std::negate<>>{}(whole) : whole; }
    double operator()(double real) const { return std::abs(real); }
};

struct Least {
    auto operator()(auto left, auto right) const { return std::min(left, right); }
};

struct Greatest {
    auto operator()(auto left, auto right) const { return std::max(left, right); }
};

struct ToFloat {
    double operator()(Int whole) const { return static_cast<double>(whole); }
};

/// Saturates, and gives 0 for NaN.
struct Floor {
    Int operator()(double real) const {
        if (std::abs(real) < 0x1p63) {
            return static_cast<Int>(std::floor(real));
        }
        if (std::isnan(real)) {
            return 0;
        }
        return real > 0 ? std::numeric_limits<Int>::max() : std::numeric_limits<Int>::min();
    }
};

struct Distance {
    double operator()(const Vec3& from, const Vec3& to) const {
        const Vec3 gap{from.x - to.x, from.y - to.y, from.z - to.z};
        return std::sqrt((gap.x * gap.x) + (gap.y * gap.y) + (gap.z * gap.z));
    }
};

struct SquareRoot {
    double operator()(double real) const { return std::sqrt(real); }
};

struct Exponential {
    double operator()(double real) const { return portable_exp(real); }
};

struct Power {
    double operator()(double base, double exponent) const { return portable_pow(base, exponent); }
};

template <double Vec3::* Axis>
struct Component {
    double operator()(const Vec3& vector) const { return vector.*Axis; }
};

template <class T>
Scalar divide(const Term& term, Environment& environment) {
    const T dividend = operand<T, 0>(term, environment);
    const T divisor = operand<T, 1>(term, environment);
    if (divisor == 0) [[unlikely]] {
        environment.mishap = Mishap::DividedByZero;
        return scalar(T{0});
    }
    if constexpr (std::same_as<T, Int>) {
        return scalar(divisor == -1 ? 0 : dividend % divisor);  // The lowest int % -1 would trap.
    } else {
        return scalar(dividend / divisor);
    }
}

/// It reads a key as read_own_word() does, and its operands are literal bounds. NaN gives the lower one.
template <class T>
Scalar read_bounded_key(const Term& term, Environment& environment) {
    const auto bound = [&](std::size_t index) { return std::bit_cast<T>(term.operands[index]->constant); };
    return scalar(std::min(bound(1), std::max(bound(0), std::bit_cast<T>(read_own_word(term, environment)))));
}

template <bool Wanted>
Scalar same_object(const Term& term, Environment& environment) {
    const Term& first = *term.operands[0];
    const Scalar left = first.evaluate(environment);
    const Scalar right = term.operands[1]->evaluate(environment);
    return scalar(first.type->ops->equal(object_of(left, first.kind()), object_of(right, first.kind())) ==
                  Wanted);
}

inline Scalar both(const Term& term, Environment& environment) {
    return operand<bool, 0>(term, environment) ? term.operands[1]->evaluate(environment) : scalar(false);
}

inline Scalar either(const Term& term, Environment& environment) {
    return operand<bool, 0>(term, environment) ? scalar(true) : term.operands[1]->evaluate(environment);
}

inline Scalar choose(const Term& term, Environment& environment) {
    const auto* otherwise = static_cast<const Term*>(term.constant.object);
    return (operand<bool, 0>(term, environment) ? term.operands[1] : otherwise)->evaluate(environment);
}

inline Scalar lerp(const Term& term, Environment& environment) {
    const double from = value_of<double>(*more_operands(term)[0], environment);
    const double to = value_of<double>(*more_operands(term)[1], environment);
    return scalar(from + (value_of<double>(*more_operands(term)[2], environment) * (to - from)));
}

inline Scalar curve(const Term& term, Environment& environment) {
    auto next = more_operands(term).begin();
    const auto read = [&] { return value_of<double>(**next++, environment); };
    const double x = read();
    double left_x = read();
    double result = read();
    double left_y = result;
    bool is_past = x >= left_x;
    while (next != more_operands(term).end()) {
        const double right_x = read();
        const double right_y = read();
        if (is_past) {
            is_past = x >= right_x;
            result = is_past ? right_y : left_y + ((x - left_x) / (right_x - left_x) * (right_y - left_y));
        }
        left_x = right_x;
        left_y = right_y;
    }
    return scalar(result);
}

inline Scalar count(const Term& term, Environment& environment) {
    const Term& list = *term.operands[0];
    return scalar(static_cast<Int>(list.type->item_count(list.evaluate(environment).object)));
}

/// The constant is the literal that gives the default.
inline Scalar item(const Term& term, Environment& environment) {
    const ValueType& type = *term.operands[0]->type;
    const void* const list = term.operands[0]->evaluate(environment).object;
    const auto index = static_cast<std::uint64_t>(operand<Int, 1>(term, environment));
    if (index >= type.item_count(list)) [[unlikely]] {
        environment.mishap = Mishap::IndexOutOfRange;
        return static_cast<const Term*>(term.constant.object)->constant;
    }
    return scalar_of(type.item_at(list, static_cast<std::size_t>(index)), term.kind());
}

inline Scalar now(const Term& /*term*/, Environment& environment) {
    environment.unrepeatable = true;
    return scalar(to_seconds(environment.now));
}

inline Scalar self(const Term& /*term*/, Environment& environment) {
    const std::optional<EntityId> entity = environment.surroundings->own_entity();
    if (!entity) {
        environment.mishap = Mishap::NoEntityIds;
    }
    return {.entity = entity.value_or(EntityId::None)};
}

inline Scalar random(const Term& term, Environment& environment) {
    const double low = operand<double, 0>(term, environment);
    const double high = operand<double, 1>(term, environment);
    environment.unrepeatable = true;
    return scalar(low + (draw(*environment.generator) * (high - low)));
}

}  // namespace graft::detail::operations
