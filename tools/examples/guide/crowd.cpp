// Actions that sleep, distant agents that tick less often, and ticking on oneTBB.
#include <algorithm>
#include <cstddef>
#include <vector>

#include <tbb/parallel_for.h>

#include <graft/graft.hpp>

namespace {

struct Walker {
    int walks_begun = 0;
    int walks_ended = 0;
};

}  // namespace

int main() {
    graft::Registry<Walker*> registry;
    registry.action("Walk", [](Walker* walker, graft::Context& context) -> graft::Outcome {
        if (context.is_starting()) {
            ++walker->walks_begun;
            return context.sleep();  // Until the game calls world.wake(agent).
        }
        ++walker->walks_ended;
        return graft::Status::Success;
    });

    std::vector<Walker> walkers(1000);
    graft::World world{registry};
    const auto tree = world.load_text("walk.tree.json", R"({ "root": { "type": "MemSequence", "children": [
        { "type": "Walk" }, { "type": "AlwaysRunning" } ] } })");
    for (Walker& walker : walkers) {
        world.set_tick_interval(world.spawn(*tree, &walker), 4);
    }

    const graft::JobRunner run_jobs = [](std::size_t count, const auto& job) {
        tbb::parallel_for(std::size_t{0}, count, job);
    };
    const auto play = [&] {
        for (int frame = 0; frame < 60; ++frame) {
            world.tick_parallel(1.0 / 60, run_jobs);
        }
    };

    play();
    const bool all_sleep = std::ranges::all_of(
        walkers, [](const Walker& walker) { return walker.walks_begun == 1 && walker.walks_ended == 0; });
    for (const graft::AgentId agent : world.agents()) {
        world.wake(agent);
    }
    play();
    return all_sleep &&
                   std::ranges::all_of(walkers, [](const Walker& walker) { return walker.walks_ended == 1; })
               ? 0
               : 1;
}
