#pragma once

#include <chrono>
#include <cstdint>
#include <type_traits>

namespace graft {

/// Game time. The common frame rates divide its unit evenly, so 30 steps of 1/30 s are exactly 1 s.
using Time = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

/// The nearest Time. Values beyond about 100 years either way saturate, and NaN gives 0.
[[nodiscard]] Time to_time(double seconds) noexcept;

namespace detail {
/// The compiler cannot know it, so a game's -ffast-math cannot turn a division by it into a multiplication.
[[nodiscard]] inline double units_in_a_second() noexcept {
    static const volatile double units = Time::period::den;
    return units;
}
}  // namespace detail

[[nodiscard]] constexpr double to_seconds(Time time) noexcept {
    return static_cast<double>(time.count()) / (std::is_constant_evaluated()
                                                    ? static_cast<double>(Time::period::den)
                                                    : detail::units_in_a_second());
}

}  // namespace graft
