// What things other than a serial tick cost.
#pragma once

#include <cstddef>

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

/// For a tree of that many nodes, with that many agents running it when one number in it changes.
[[nodiscard]] EditCost edit_cost(std::size_t nodes, std::size_t agents);

struct ThreadGain {
    /// For one boss and one frame, by the wall clock.
    double one_thread_ns = 0;
    double two_threads_ns = 0;
    bool results_agree = false;
};

[[nodiscard]] ThreadGain thread_gain();

}  // namespace bench
