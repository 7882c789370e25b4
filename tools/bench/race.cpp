#include "race.hpp"

#include <vector>

#include "heap.hpp"
#include "timing.hpp"

namespace bench {

namespace {

constexpr int warm_up_frames = 200;
constexpr int rounds = 10;
constexpr int frames_per_round = 40;

class Runner {
public:
    Runner(MakeCrowd make, std::size_t agents) : crowd_(make(agents)), agents_(static_cast<double>(agents)) {
        const HeapUse before = heap_use();
        crowd_->spawn();
        bytes_ = heap_use().bytes - before.bytes;
        run(warm_up_frames);
        samples_.reserve(rounds);
    }

    void run_round() { samples_.push_back(run(frames_per_round)); }

    [[nodiscard]] RaceResult result() const {
        return {.ns = median(samples_),
                .checksum = crowd_->checksum(),
                .bytes_per_agent = static_cast<double>(bytes_) / agents_,
                .allocations = allocations_};
    }

private:
    double run(int frames) {
        double ns = 0;
        const HeapUse at_start = heap_use();
        for (int frame = 0; frame < frames; ++frame) {
            crowd_->sense();
            HeapUse before{};
            ns += cpu_ns([&] {
                crowd_->hand_over();
                before = heap_use();
                crowd_->tick();
            });
            allocations_ += heap_use().allocations - before.allocations;
        }
        bytes_ += heap_use().bytes - at_start.bytes;
        return ns / frames / agents_;
    }

    std::unique_ptr<Crowd> crowd_;
    double agents_;
    std::int64_t bytes_ = 0;
    std::int64_t allocations_ = 0;
    std::vector<double> samples_;
};

}  // namespace

RaceResult race(const Workload& workload, std::size_t agents) {
    std::vector<Runner> runners;
    runners.emplace_back(workload.with_graft, agents);
    runners.emplace_back(workload.by_hand, agents);
    for (int round = 0; round < rounds; ++round) {
        for (Runner& runner : runners) {
            runner.run_round();
        }
    }
    RaceResult result = runners.front().result();
    const RaceResult twin = runners.back().result();
    result.baseline_ns = twin.ns;
    result.checksum_is_right = result.checksum == twin.checksum &&
                               (agents != workload.agents || result.checksum == workload.checksum);
    return result;
}

}  // namespace bench
