#include <cstddef>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "support/crowd.hpp"

#if defined(__GLIBC__)
#include <malloc.h>

// Null unless a sanitizer has replaced malloc.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace graft::testing {
namespace {

std::size_t heap_in_use() {
    if (__sanitizer_get_current_allocated_bytes != nullptr) {
        return __sanitizer_get_current_allocated_bytes();
    }
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

class Churn {
public:
    explicit Churn(std::size_t agents) : crowd_(first_files_, agents) { crowd_.journal.keeps_trace = false; }

    /// Of each 100: 1 save, 4 snapshots, 20 reloads and 75 rounds of removals. A tick follows every fourth.
    void operate(std::size_t number) {
        if (number % 100 == 50) {
            crowd_.move_to_new_world();
        } else if (number % 25 == 3) {
            roll_back();
        } else if (number % 5 == 1) {
            edit_at_random(files_, dice_);
            crowd_.reload(files_);
        } else {
            replace_some_agents();
        }
        if (number % 4 == 0) {
            tick();
        }
    }

    /// With the first trees, since larger ones need more.
    std::size_t measure() {
        // A world keeps the schema of each type that it has met, so it first meets them all.
        Dice samples{1};
        for (int count = 0; count < 10; ++count) {
            crowd_.reload(random_trees(samples));
        }
        crowd_.reload(files_ = first_files_);
        roll_back();
        return heap_in_use();
    }

    [[nodiscard]] std::size_t agents() { return crowd_.world().agent_count(); }

private:
    void tick() { REQUIRE(static_cast<bool>(crowd_.world().tick(0.1))); }

    void roll_back() {
        Snapshot snapshot;
        REQUIRE(static_cast<bool>(crowd_.world().take_snapshot(snapshot)));
        replace_some_agents();
        tick();
        REQUIRE(static_cast<bool>(crowd_.world().restore(snapshot)));
    }

    void replace_some_agents() {
        const std::vector<AgentId> agents = crowd_.world().agents();
        for (std::size_t index = dice_.below(50); index < agents.size(); index += 50) {
            crowd_.world().remove(agents[index]);
            crowd_.spawn(dice_);
        }
    }

    Dice dice_{7};
    TreeFiles first_files_ = random_trees(dice_);
    TreeFiles files_ = first_files_;
    Crowd crowd_;
};

TEST_CASE("memory stays flat through reloads, saves, snapshots and removals") {
    const std::size_t agents = 100;
    const std::size_t operations = 100;
    const std::size_t without_world = heap_in_use();
    Churn churn{agents};
    for (std::size_t number = 0; number < 20; ++number) {
        churn.operate(number);
    }
    const std::size_t at_start = churn.measure() - without_world;
    for (std::size_t number = 0; number < operations; ++number) {
        churn.operate(number);
    }
    const std::size_t at_end = churn.measure() - without_world;
    CHECK(churn.agents() == agents);
    // A pool is kept while its blocks are at most a third too large.
    CHECK(at_end <= at_start + (at_start / 3));
}

}  // namespace
}  // namespace graft::testing
#endif
