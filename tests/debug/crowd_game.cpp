// A game of 10,000 agents under the debugger, for the page's tests. It prints the address of agent
// 7,000's page.
#include <chrono>
#include <iostream>
#include <string>
#include <thread>

#include <graft/debug.hpp>
#include <graft/graft.hpp>

int main() {
    const graft::Registry<int> registry;
    graft::World world{registry};
    const graft::TreeId walker =
        *world.load_text("walker.tree.json", R"({"root": {"type": "AlwaysRunning"}})");
    const graft::TreeId waiter = *world.load_text(
        "waiter.tree.json", R"({"root": {"type": "WaitTime", "params": {"seconds": 9999}}})");
    for (int number = 0; number < 10'000; ++number) {
        world.spawn(number % 1000 == 0 ? waiter : walker, number);
    }
    const auto name = [&](graft::AgentId agent) { return "Élan <b>" + std::to_string(*world.entity(agent)); };
    graft::debug::Debugger debugger{world, {.agent_name = name}};
    debugger.add_switch({"Crowd", {"here", "gone"}, [&](std::size_t /*choice*/) {
                             for (const graft::AgentId agent : world.agents()) {
                                 if (*world.entity(agent) % 1000 != 0) {
                                     world.remove(agent);
                                 }
                             }
                         }});
    std::cout << debugger.url(world.agents()[7000]) << '\n' << std::flush;
    while (world.now() < 3000) {
        world.tick(1.0 / 60);
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
}
