#pragma once

#include <cstdint>

#include "base/inlining.hpp"

namespace graft::detail {

/// SplitMix64's output function, which is also a good way to stir a hash.
[[nodiscard]] GRAFT_ALWAYS_INLINE constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
}

/// One step of SplitMix64, as a number in [0, 1).
[[nodiscard]] constexpr double draw(std::uint64_t& state) {
    state += 0x9e3779b97f4a7c15;
    return static_cast<double>(scramble(state) >> 11U) * 0x1p-53;
}

/// Adds `value` to a hash in which order matters.
[[nodiscard]] GRAFT_ALWAYS_INLINE constexpr std::uint64_t combine(std::uint64_t hash, std::uint64_t value) {
    return scramble((hash * 0x9e3779b97f4a7c15) + value + 1);
}

}  // namespace graft::detail
