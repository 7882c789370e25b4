// For each scenario that is named on standard input, it prints the state hash and the save that C++ ends
// with.
#include "bindings/hex.hpp"
#include "support/scenario_play.hpp"

int main() {  // NOLINT(bugprone-exception-escape): an exception fails the test.
    const auto print = [](graft::scenario::Stage& stage, const auto& play) {
        play();
        const auto save = stage.world().save().bytes();
        std::cout << stage.world().state_hash() << ' ' << graft::testing::to_hex(save.data(), save.size())
                  << '\n';
    };
    return graft::testing::play_named_scenarios(print) ? 0 : 1;
}
