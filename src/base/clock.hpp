#pragma once

#include <algorithm>
#include <string_view>

#include <graft/archive.hpp>
#include <graft/time.hpp>

namespace graft::detail {

/// No clock or length of time exceeds this, about 103 years, so that adding three cannot overflow.
inline constexpr Time longest_time{(Time::rep{1} << 61U) - 1};

/// Archive::field() for a time that the engine adds to others, so that no save can make that overflow.
inline void time_field(Archive& archive, std::string_view name, Time& time) {
    archive.field(name, time);
    time = std::clamp(time, -longest_time, longest_time);
}

}  // namespace graft::detail
