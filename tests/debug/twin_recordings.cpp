// Prints recordings for explanations_test.mjs, one on each line: a game with built-ins, then the same with
// their twins, and so on.
#include <cstdint>
#include <iostream>

#include <graft/debug.hpp>

#include "support/twin_game.hpp"

int main() {  // NOLINT(bugprone-exception-escape): an exception fails the test.
    for (std::uint64_t seed = 1; seed <= 25; ++seed) {
        for (const bool has_twins : {false, true}) {
            graft::testing::TwinGame game{seed, has_twins};
            graft::debug::Debugger debugger{game.world};
            debugger.record(game.agent);
            for (int turn = 0; turn < 80; ++turn) {
                game.play_turn();
            }
            std::cout << debugger.recording(game.agent);
        }
    }
}
