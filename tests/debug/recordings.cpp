// Prints recordings for the tests of the page's explanations, one on each line.
#include <cstdint>
#include <iostream>
#include <string>
#include <string_view>

#include <graft/debug.hpp>

#include "support/crowd.hpp"
#include "support/scenario_play.hpp"
#include "support/twin_game.hpp"

namespace {

using graft::debug::Debugger;

/// A game with built-ins, then the same with their twins, and so on.
void record_twins() {
    for (std::uint64_t seed = 1; seed <= 25; ++seed) {
        for (const bool has_twins : {false, true}) {
            graft::testing::TwinGame game{seed, has_twins};
            Debugger debugger{game.world};
            debugger.record(game.agent);
            for (int turn = 0; turn < 80; ++turn) {
                game.play_turn();
            }
            std::cout << debugger.recording(game.agent);
        }
    }
}

/// An agent on random trees with all of its history, then with only its last ticks, and so on.
void record_random_trees(std::uint64_t count) {
    for (std::uint64_t seed = 1; seed <= count; ++seed) {
        graft::testing::Dice dice{seed};
        graft::testing::TreeFiles files = random_trees(dice);
        graft::testing::Crowd crowd{files, 3};
        crowd.journal.throws = seed % 4 == 0;
        const graft::AgentId agent = crowd.world().agents().front();
        Debugger whole{crowd.world()};
        Debugger last_ticks{crowd.world(), {.history = 4}};
        whole.record(agent);
        last_ticks.record(agent);
        for (int turn = 0; turn < 50 && crowd.world().contains(agent); ++turn) {
            if (dice.one_in(20)) {
                edit_at_random(files, dice);
                crowd.reload(files);
            }
            crowd.play_turn(dice.bits());
        }
        std::cout << whole.recording(agent) << last_ticks.recording(agent);
    }
}

/// The first agent of each scenario that is named on a line of standard input.
bool record_scenarios() {
    return graft::testing::play_named_scenarios([](graft::scenario::Stage& stage, const auto& play) {
        Debugger debugger{stage.world()};
        debugger.record(stage.actors().front().agent);
        play();
        std::cout << debugger.recording(stage.actors().front().agent);
    });
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an exception fails the test.
    const std::string_view kind = argc > 1 ? argv[1] : "";
    if (kind == "twins") {
        record_twins();
    } else if (kind == "random" && argc == 3) {
        record_random_trees(std::stoull(argv[2]));
    } else {
        return kind == "scenarios" && record_scenarios() ? 0 : 1;
    }
}
