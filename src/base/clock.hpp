#pragma once

#include <graft/time.hpp>

namespace graft::detail {

/// No clock or length of time exceeds this, about 103 years, so that adding three cannot overflow.
inline constexpr Time longest_time{(Time::rep{1} << 61U) - 1};

}  // namespace graft::detail
