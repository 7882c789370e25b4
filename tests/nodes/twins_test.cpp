// A game's type can have all that a built-in has. tests/debug/explanations_test.mjs compares what the page
// says.
#include <set>

#include <graft/observer.hpp>

#include "support/rig.hpp"
#include "support/twin_game.hpp"

namespace graft::testing {
namespace {

/// Writes down every step of every trace. A tick that the agent sleeps through gives no trace.
struct StepDiary : Observer {
    explicit StepDiary(TwinGame& game) {
        game.world.add_observer(*this);
        REQUIRE(watch(game.agent));
    }

    void on_trace(const Trace& trace) override {
        text += "trace:";
        for (const Step& step : trace.steps()) {
            text += ' ' + std::to_string(static_cast<int>(step.kind())) + '/' + std::to_string(step.node()) +
                    '/' + std::string{to_string(step.status())} + '/' + std::to_string(step.cause()) +
                    (step.is_abort_check() ? "?" : "");
            guards += step.kind() == StepKind::GuardFired ? 1 : 0;
        }
    }

    std::string text;
    int guards = 0;
};

TEST_CASE("the twins of three built-ins give the same traces, and sleep through the same ticks") {
    int slept = 0;
    int guards = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        CAPTURE(seed);
        TwinGame builtins{seed, false};
        TwinGame twins{seed, true};
        StepDiary expected{builtins};
        StepDiary found{twins};
        for (int turn = 0; turn < 100; ++turn) {
            builtins.play_turn();
            twins.play_turn();
            slept += found.text.empty() ? 1 : 0;
            REQUIRE(std::exchange(found.text, {}) == std::exchange(expected.text, {}));
        }
        guards += found.guards;
    }
    CHECK(slept > 1000);
    CHECK(guards > 20);
}

TEST_CASE("the twins of three built-ins get the same warnings") {
    std::set<std::string> about_twins;
    for (std::uint64_t seed = 1; seed <= 80; ++seed) {
        CAPTURE(seed);
        const Diagnostics expected = TwinGame{seed, false}.diagnostics;
        const Diagnostics found = TwinGame{seed, true}.diagnostics;
        REQUIRE(found.size() == expected.size());
        for (std::size_t index = 0; index < found.size(); ++index) {
            const std::string line = found[index].to_string();
            CHECK(TwinGame::with_builtin_names(line) == expected[index].to_string());
            if (line != expected[index].to_string()) {
                about_twins.emplace(found[index].name());
            }
        }
    }
    for (const char* name : {"cooldown-after-guard", "unreachable-child", "useless-abort"}) {
        CHECK_MESSAGE(about_twins.contains(name), name);
    }
}

}  // namespace
}  // namespace graft::testing
