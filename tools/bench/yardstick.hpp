#pragma once

#include <memory>
#include <vector>

#include "crowd.hpp"
#include "timing.hpp"

namespace bench {

struct Cost {
    double ns = 0;
    /// In ticks of one hand-written guard.
    double h = 0;
};

/// Measures a cost and H in turns, because a shared machine's speed changes from second to second.
class Yardstick {
public:
    Yardstick() {
        guards_->spawn();
        guard_ns(warm_up_frames);
    }

    /// The medians of several rounds. `measure` returns nanoseconds.
    template <class Measure>
    Cost cost_of(const Measure& measure) {
        std::vector<double> times;
        std::vector<double> ratios;
        for (int round = 0; round < rounds; ++round) {
            const double before = guard_ns(frames_per_round);
            times.push_back(measure());
            ratios.push_back(2 * times.back() / (before + guard_ns(frames_per_round)));
        }
        return {median(times), median(ratios)};
    }

private:
    static constexpr int warm_up_frames = 200;
    static constexpr int rounds = 5;
    static constexpr int frames_per_round = 40;

    double guard_ns(int frames) {
        return median_of(frames, [this] {
            guards_->sense();
            return cpu_ns([this] { guards_->tick(); }) / static_cast<double>(guard_workload.agents);
        });
    }

    std::unique_ptr<Crowd> guards_ = guard_workload.by_hand(guard_workload.agents);
};

}  // namespace bench
