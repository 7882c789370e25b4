#pragma once

#include <cstddef>

namespace graft::detail {

inline constexpr std::size_t cache_line = 64;

/// Starts fetching memory that is about to be used. Any address is allowed.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    asm volatile("");  // Or GCC removes a loop that does nothing else.
#endif
}

}  // namespace graft::detail
