#include "language/expr/powers.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace graft::detail {
namespace {

/// A number as the sum of two doubles, the second of which is far smaller.
struct DoubleDouble {
    double high;
    double low = 0;
};

DoubleDouble exact_sum(double left, double right) {
    const double sum = left + right;
    const double part = sum - left;
    return {sum, (left - (sum - part)) + (right - part)};
}

/// This is Dekker's method, which needs no fused operation.
DoubleDouble exact_product(double left, double right) {
    const auto halves = [](double whole) {
        const double spread = whole * (0x1p27 + 1);
        const double high = spread - (spread - whole);
        return DoubleDouble{high, whole - high};
    };
    const auto [a, b] = halves(left);
    const auto [c, d] = halves(right);
    const double product = left * right;
    return {product, (((a * c) - product) + (a * d) + (b * c)) + (b * d)};
}

DoubleDouble operator+(DoubleDouble left, DoubleDouble right) {
    const DoubleDouble sum = exact_sum(left.high, right.high);
    return exact_sum(sum.high, sum.low + (left.low + right.low));
}

DoubleDouble operator*(DoubleDouble left, DoubleDouble right) {
    const DoubleDouble product = exact_product(left.high, right.high);
    return exact_sum(product.high, product.low + ((left.high * right.low) + (left.low * right.high)));
}

constexpr DoubleDouble log_of_two{std::numbers::ln2, 0x1.abc9e3b39803fp-56};

/// Returns exp(x) - 1, for an `x` of at most 0.36 either way.
DoubleDouble exp_less_one(DoubleDouble x) {
    constexpr int halvings = 6;
    constexpr DoubleDouble sixth{0x1.5555555555555p-3, 0x1.5555555555555p-57};
    constexpr DoubleDouble twenty_fourth{sixth.high / 4, sixth.low / 4};
    const DoubleDouble small{x.high / (1 << halvings), x.low / (1 << halvings)};

    // Taylor's series, whose later terms are so small that plain doubles will do.
    double tail = 0;
    for (const double factorial : {39'916'800.0, 3'628'800.0, 362'880.0, 40'320.0, 5040.0, 720.0, 120.0}) {
        tail = (tail + (1 / factorial)) * small.high;
    }
    DoubleDouble result{tail};
    for (const DoubleDouble coefficient : {twenty_fourth, sixth, DoubleDouble{0.5}, DoubleDouble{1}}) {
        result = (result + coefficient) * small;
    }
    for (int count = 0; count < halvings; ++count) {
        result = result * (result + DoubleDouble{2});
    }
    return result;
}

double rounded_exp(DoubleDouble x) {
    if (std::abs(x.high) > 800) {
        return x.high > 0 ? std::numeric_limits<double>::infinity() : 0;
    }
    const double twos = std::floor((x.high / log_of_two.high) + 0.5);
    const DoubleDouble mantissa = exp_less_one(x + (log_of_two * DoubleDouble{-twos})) + DoubleDouble{1};
    return std::ldexp(mantissa.high, static_cast<int>(twos));
}

/// `x` is finite and above 0.
DoubleDouble precise_log(double x) {
    int twos = 0;
    double mantissa = std::frexp(x, &twos);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        --twos;
    }
    // A series gives a double's worth of bits, and one step of Newton's method doubles them.
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double series = 0;
    for (int odd = 21; odd > 0; odd -= 2) {
        series = (series * ratio * ratio) + (2.0 / odd);
    }
    const double guess = series * ratio;
    const DoubleDouble correction =
        (exp_less_one({-guess}) * DoubleDouble{mantissa}) + DoubleDouble{mantissa - 1};
    return (log_of_two * DoubleDouble{static_cast<double>(twos)}) + (DoubleDouble{guess} + correction);
}

/// `base` is not below 0, and neither is NaN.
double pow_of_magnitude(double base, double exponent) {
    if (base == 1) {
        return 1;
    }
    if (base == 0 || std::isinf(base) || std::abs(exponent) > 0x1p70) {
        return (base > 1) == (exponent > 0) ? std::numeric_limits<double>::infinity() : 0;
    }
    if (exponent == 2 || exponent == 0.5) {
        return exponent == 2 ? base * base : std::sqrt(base);
    }
    return rounded_exp(precise_log(base) * DoubleDouble{exponent});
}

}  // namespace

double portable_exp(double x) {
    return std::isnan(x) ? x : rounded_exp({x});
}

double portable_pow(double base, double exponent) {
    if (exponent == 0 || base == 1) {
        return 1;
    }
    const bool is_whole = std::floor(exponent) == exponent;
    if (std::isnan(base) || std::isnan(exponent) || (base < 0 && std::isfinite(base) && !is_whole)) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    const double magnitude = pow_of_magnitude(std::abs(base), exponent);
    const bool is_odd = is_whole && std::floor(exponent / 2) != exponent / 2;
    return std::signbit(base) && is_odd ? -magnitude : magnitude;
}

}  // namespace graft::detail
