#pragma once

#include <cstddef>
#include <limits>

inline constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
/// The program's operator new counts it down, and fails once it is 0.
inline std::size_t allocations_left = unlimited;
/// It counts those of ordinary alignment.
inline std::size_t blocks_in_use = 0;
