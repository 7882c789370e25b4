#pragma once

#include <algorithm>
#include <cstdint>

#include "base/clock.hpp"

namespace graft::detail {

/// How fast an agent's clock runs. It counts in whole numbers and carries what is left over, so the clock
/// does not depend on how often it is read, nor on the platform.
struct TimeScale {
    static constexpr std::int64_t one = 1'000'000;
    static constexpr std::int64_t fastest = 1000 * one;

    std::int64_t millionths = one;
    /// The clock is ahead of its reading by so many millionths of a unit.
    std::int64_t fraction = 0;

    /// Returns how far the clock moves while the world's moves by `step`.
    [[nodiscard]] Time advance(Time step) {
        const std::int64_t rest = (step.count() % one * millionths) + fraction;
        fraction = rest % one;
        return of_whole_millions(step) + Time{rest / one};
    }

    /// Returns how far the clock has moved during the world's last `step`.
    [[nodiscard]] Time last(Time step) const {
        return of_whole_millions(step) + Time{((step.count() % one * millionths) - fraction + one - 1) / one};
    }

    /// The clock takes at least this long, on the world's, to move by `length`.
    [[nodiscard]] Time time_to_cover(Time length) const {
        const std::int64_t millions =
            millionths > 0 ? (length.count() - 1) / millionths : longest_time.count();
        return Time{std::min(millions, longest_time.count() / one) * one};
    }

private:
    [[nodiscard]] Time of_whole_millions(Time step) const {
        const std::int64_t millions = step.count() / one;
        return millionths > 0 && millions > longest_time.count() / millionths ? longest_time
                                                                              : Time{millions * millionths};
    }
};

}  // namespace graft::detail
