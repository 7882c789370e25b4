#include <vector>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "costs.hpp"
#include "crowd.hpp"
#include "timing.hpp"

namespace bench {

namespace {

class ThreadedCrowd {
public:
    explicit ThreadedCrowd(int threads)
        : arena_(threads), crowd_(boss_workload.with_graft(boss_workload.agents)) {
        crowd_->spawn();
    }

    void run_round() {
        constexpr int frames = 40;
        const graft::JobRunner run_jobs = [this](std::size_t count, const auto& job) {
            arena_.execute([&] { tbb::parallel_for(std::size_t{0}, count, job); });
        };
        double ns = 0;
        for (int frame = 0; frame < frames; ++frame) {
            crowd_->sense();
            crowd_->hand_over();
            ns += wall_ns([&] { crowd_->world()->tick_parallel(frame_seconds, run_jobs); });
        }
        samples_.push_back(ns / frames / static_cast<double>(boss_workload.agents));
    }

    [[nodiscard]] double ns() const { return median(samples_); }
    [[nodiscard]] bool is_right() const { return crowd_->checksum() == boss_workload.checksum; }

private:
    tbb::task_arena arena_;
    std::unique_ptr<Crowd> crowd_;
    std::vector<double> samples_;
};

}  // namespace

ThreadGain thread_gain() {
    ThreadedCrowd one{1};
    ThreadedCrowd two{2};
    for (int round = 0; round < 15; ++round) {
        one.run_round();
        two.run_round();
    }
    return {one.ns(), two.ns(), one.is_right() && two.is_right()};
}

}  // namespace bench
