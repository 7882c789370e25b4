#pragma once

#include <chrono>
#include <cstdint>

namespace graft {

/// Game time. The common frame rates divide its unit evenly, so 30 steps of 1/30 s are exactly 1 s.
using Time = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

/// The nearest Time. Values beyond about 100 years either way saturate, and NaN gives 0.
[[nodiscard]] Time to_time(double seconds) noexcept;

[[nodiscard]] constexpr double to_seconds(Time time) noexcept {
    return static_cast<double>(time.count()) / static_cast<double>(Time::period::den);
}

}  // namespace graft
