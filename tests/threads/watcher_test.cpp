#include <chrono>
#include <thread>

#include "support/rig.hpp"

namespace graft::testing {

TEST_CASE("the watcher's edits apply at the start of a tick, on the game's thread") {
    Rig rig;
    std::optional<std::thread::id> reloaded_on;
    rig.options.hot_reload = true;
    rig.options.poll_interval = std::chrono::milliseconds{1};
    rig.options.on_reload = [&](const ReloadReport& /*report*/) { reloaded_on = std::this_thread::get_id(); };
    rig.start(tree_of(R"({"type": "Run"})"));
    CHECK(rig.tick() == "+Run");

    rig.files->write("main.tree.json", tree_of(R"({"type": "Walk"})"));
    std::string trace;
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds{60};
    while (!reloaded_on && std::chrono::steady_clock::now() < give_up) {
        trace = rig.tick();
        std::this_thread::yield();
    }
    CHECK(trace == "-Run +Walk");
    CHECK((reloaded_on == std::this_thread::get_id()));
}

}  // namespace graft::testing
