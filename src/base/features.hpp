// What this build has. CMake's options of the same names set the macros.
#pragma once

#ifndef GRAFT_THREADS
#define GRAFT_THREADS 1
#endif
#ifndef GRAFT_SHIPPING
#define GRAFT_SHIPPING 0
#endif
#define GRAFT_HAS_POLLER (GRAFT_THREADS && !GRAFT_SHIPPING)

namespace graft::detail {

inline constexpr bool has_threads = GRAFT_THREADS != 0;
inline constexpr bool has_poller = GRAFT_HAS_POLLER;
inline constexpr bool has_lint = GRAFT_SHIPPING == 0;
inline constexpr bool has_observers = GRAFT_SHIPPING == 0;

}  // namespace graft::detail
