#pragma once

#include <graft/time.hpp>

namespace graft::detail {

/// No clock or length of time exceeds this, about 207 years, so that adding two cannot overflow.
inline constexpr Time longest_time{(Time::rep{1} << 62U) - 1};

}  // namespace graft::detail
