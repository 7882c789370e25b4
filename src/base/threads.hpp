// Locks and per-thread variables, which cost nothing in a build without threads.
#pragma once

#include <mutex>

#include "base/features.hpp"

#if GRAFT_THREADS
#define GRAFT_THREAD_LOCAL thread_local
#else
#define GRAFT_THREAD_LOCAL
#endif

namespace graft::detail {

#if GRAFT_THREADS
using Mutex = std::mutex;
using RecursiveMutex = std::recursive_mutex;
#else
struct Mutex {
    void lock() {}
    void unlock() {}
};
using RecursiveMutex = Mutex;
#endif

}  // namespace graft::detail
