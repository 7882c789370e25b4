// Actions that sleep, distant agents that tick less often, and ticking on oneTBB.
#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include <tbb/parallel_for.h>

#include <graft/graft.hpp>

namespace {

struct Walker {
    std::optional<graft::Ticket> request;
    bool has_arrived = false;
};

}  // namespace

int main() {
    graft::Registry<Walker*> registry;
    registry.action("Walk", [](Walker* walker, graft::Context& context) -> graft::Outcome {
        if (const std::optional<graft::Status> result = context.answer()) {
            walker->has_arrived = result == graft::Status::Success;
            return *result;
        }
        walker->request = context.ticket();
        return context.sleep();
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
    const bool all_wait = std::ranges::all_of(
        walkers, [](const Walker& walker) { return walker.request && !walker.has_arrived; });
    for (const Walker& walker : walkers) {
        if (walker.request) {
            world.wake(*walker.request, graft::Status::Success);
        }
    }
    play();
    return all_wait && std::ranges::all_of(walkers, &Walker::has_arrived) ? 0 : 1;
}
