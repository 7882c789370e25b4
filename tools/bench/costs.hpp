// What things other than a serial tick cost.
#pragma once

#include <cstddef>

#include "crowd.hpp"

namespace bench {

/// For one guard.
[[nodiscard]] double spawn_ns();
/// For `health < 30 && ammo > 0` in a Check, with both sides evaluated.
[[nodiscard]] double expression_ns();

struct EditCost {
    double load_ns = 0;
    /// From the call to its return, compiling included.
    double reload_ns = 0;
};

/// For a tree of that many nodes, with that many agents running it when it is edited.
[[nodiscard]] EditCost edit_cost(std::size_t nodes, std::size_t agents);

struct ThreadGain {
    /// For one boss and one frame, by the wall clock.
    double one_thread_ns = 0;
    double two_threads_ns = 0;
    bool results_agree = false;
};

[[nodiscard]] ThreadGain thread_gain();

/// For one guard and one frame, by how many of the crowd an observer watches.
struct WatchCost {
    double none_ns = 0;
    double one_ns = 0;
    double all_ns = 0;
    /// With nobody watched, but all runs counted.
    double counting_ns = 0;
};

[[nodiscard]] WatchCost watch_cost();

struct SnapshotCost {
    std::size_t bytes = 0;
    double take_ns = 0;
    double restore_ns = 0;
    /// Of a memcpy of as many bytes.
    double copy_ns = 0;
    double hash_ns = 0;
};

/// For the workload's whole crowd, in mid-run.
[[nodiscard]] SnapshotCost snapshot_cost(const Workload& workload);

}  // namespace bench
