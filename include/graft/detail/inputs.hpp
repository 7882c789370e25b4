#pragma once

#include <cstdint>

namespace graft::detail {

/// A set of the things that nodes can read, with a bit for each. Once the bits of a kind run out, keys share
/// them.
using Inputs = std::uint64_t;

inline constexpr unsigned own_key_bits = 32;
inline constexpr unsigned global_bits = 29;

inline constexpr Inputs any_global = ((Inputs{1} << global_bits) - 1) << own_key_bits;
/// This stands for the group's keys, places and pauses.
inline constexpr Inputs group_input = Inputs{1} << 61U;
inline constexpr Inputs clock_input = Inputs{1} << 62U;
inline constexpr Inputs chance_input = Inputs{1} << 63U;
/// What reads one of these may give another result each time.
inline constexpr Inputs restless_inputs = clock_input | chance_input;

[[nodiscard]] constexpr Inputs own_key_input(std::uint64_t number) {
    return Inputs{1} << (number % own_key_bits);
}
[[nodiscard]] constexpr Inputs global_input(std::uint64_t number) {
    return Inputs{1} << (own_key_bits + (number % global_bits));
}

}  // namespace graft::detail
