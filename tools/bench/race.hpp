#pragma once

#include <cstddef>
#include <cstdint>

#include "crowd.hpp"

namespace bench {

struct RaceResult {
    /// For one agent and one frame, sleepers included.
    double ns = 0;

    double baseline_ns = 0;
    std::uint64_t checksum = 0;
    /// Whether it is the workload's own, and the twin's too.
    bool checksum_is_right = false;
    double bytes_per_agent = 0;
    /// In all 600 of Graft's ticks.
    std::int64_t allocations = 0;
};

/// 200 frames of warm-up, then the median of ten rounds of 40, with Graft and its twin taking turns.
[[nodiscard]] RaceResult race(const Workload& workload, std::size_t agents);

}  // namespace bench
