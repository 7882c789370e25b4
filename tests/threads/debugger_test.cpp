#include <atomic>
#include <thread>

#include <graft/debug.hpp>

#include "support/debug_page.hpp"
#include "support/rig.hpp"

namespace graft::testing {

TEST_CASE(
    "a page reads and writes while the game ticks and reloads, and the game's code stays on its thread") {
    const auto counting = [](int step) {
        return tree_of(R"({"type": "Set", "params": {"key": "count", "value": {"expr": "count + )" +
                           std::to_string(step) + R"("}}})",
                       R"("count": {"type": "int"})");
    };
    Rig rig;
    rig.start(counting(1));
    std::atomic<int> strays = 0;
    const auto note_thread = [&, game = std::this_thread::get_id()] {
        strays += std::this_thread::get_id() == game ? 0 : 1;
    };
    debug::Debugger debugger{rig.world(),
                             {.agent_name =
                                  [&](AgentId /*agent*/) {
                                      note_thread();
                                      return "counter";
                                  },
                              .history = 50,
                              .secret = test_secret}};
    int choices = 0;
    debugger.add_switch({"mood", {"calm", "cross"}, [&](std::size_t /*choice*/) {
                             note_thread();
                             ++choices;
                         }});

    std::atomic<bool> is_done = false;
    std::thread browser{[&, port = port_of(debugger)] {
        DebugPage page{port};
        page.show(rig.agent);
        for (int round = 0; round < 50'000 && (page.frames.size() < 500 || page.agents.empty()); ++round) {
            page.command({{"do", "set"}, {"scope", 0}, {"key", "count"}, {"value", "0"}});
            page.command({{"do", "choose"}, {"switch", 0}, {"choice", round % 2}});
            page.read();
        }
        is_done = true;
    }};
    for (int frame = 1; !is_done; ++frame) {
        rig.tick();
        if (frame % 100 == 0) {
            std::ignore = rig.edit(counting(frame));
        }
        std::this_thread::sleep_for(std::chrono::microseconds{200});
    }
    browser.join();
    CHECK(choices > 0);
    CHECK(strays == 0);
}

}  // namespace graft::testing
