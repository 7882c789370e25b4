#include "base/clock.hpp"

#include <cmath>

namespace graft {

Time to_time(double seconds) noexcept {
    const double units = seconds * static_cast<double>(Time::period::den);
    if (std::abs(units) < static_cast<double>(detail::longest_time.count())) [[likely]] {
        // As std::llround does, without the call.
        const auto whole = static_cast<Time::rep>(units);
        return Time{whole + static_cast<Time::rep>(2 * (units - static_cast<double>(whole)))};
    }
    if (std::isnan(units)) {
        return Time::zero();
    }
    return units > 0 ? detail::longest_time : -detail::longest_time;
}

}  // namespace graft
