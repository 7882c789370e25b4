#pragma once

#include <cstdint>

namespace graft::detail {

/// A set of the things that nodes can read, with a bit for each. Once the bits of a kind run out, keys share
/// them.
using Inputs = std::uint64_t;

inline constexpr unsigned own_key_bits = 32;
inline constexpr unsigned global_bits = 31;
/// This one stands for the group's keys, places and pauses.
inline constexpr std::uint8_t group_bit = own_key_bits + global_bits;

inline constexpr Inputs any_global = ((Inputs{1} << global_bits) - 1) << own_key_bits;
inline constexpr Inputs group_input = Inputs{1} << group_bit;

[[nodiscard]] constexpr std::uint8_t own_key_bit(std::uint64_t number) {
    return static_cast<std::uint8_t>(number % own_key_bits);
}
[[nodiscard]] constexpr std::uint8_t global_bit(std::uint64_t number) {
    return static_cast<std::uint8_t>(own_key_bits + (number % global_bits));
}

}  // namespace graft::detail
