// What must hold for any tree. GRAFT_PROPERTY_CASES sets how many each property tries.
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <sstream>
#include <string>

#include <doctest/doctest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include "support/crowd.hpp"

namespace graft::testing {
namespace {

#if defined(NDEBUG)
constexpr int default_cases = 40;
#else
constexpr int default_cases = 6;
#endif
constexpr std::uint64_t turns = 40;
constexpr std::size_t crowd_size = 4;

void for_random_seeds(const std::function<void(Dice&)>& property) {
    const char* const cases = std::getenv("GRAFT_PROPERTY_CASES");
    rc::detail::TestParams params;
    params.seed = 1;
    params.maxSuccess = cases != nullptr ? std::stoi(cases) : default_cases;
    params.disableShrinking = true;  // A smaller seed is no simpler a tree.
    rc::detail::TestListenerAdapter silent;
    const rc::detail::TestResult result = rc::detail::checkTestable(
        [&] {
            Dice dice{*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())};
            property(dice);
        },
        rc::detail::TestMetadata{}, params, silent);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), message.str());
}

using Disturbance = std::function<void(Crowd& crowd, const TreeFiles& files, Dice& dice)>;

/// Plays two crowds alike, but for `disturb`, which one of them suffers before each turn.
void check_changes_nothing(const Disturbance& disturb) {
    for_random_seeds([&](Dice& dice) {
        TreeFiles files = random_trees(dice);
        Crowd calm{files, crowd_size};
        Crowd disturbed{files, crowd_size};
        calm.journal.throws = disturbed.journal.throws = dice.one_in(4);
        for (std::uint64_t turn = 0; turn < turns; ++turn) {
            if (dice.one_in(30)) {
                edit_at_random(files, dice);
                calm.reload(files);
                disturbed.reload(files);
            }
            disturb(disturbed, files, dice);
            RC_ASSERT(calm.world().state_hash() == disturbed.world().state_hash());
            const std::uint64_t seed = dice.bits();
            RC_ASSERT(calm.play_turn(seed) == disturbed.play_turn(seed));
        }
        RC_ASSERT(calm.world().state_hash() == disturbed.world().state_hash());
    });
}

TEST_CASE("every action that starts ends exactly once") {
    std::uint64_t actions = 0;
    for_random_seeds([&](Dice& dice) {
        TreeFiles files = random_trees(dice);
        Crowd crowd{files, 2 * crowd_size};
        crowd.journal.throws = dice.one_in(2);
        for (std::uint64_t turn = 0; turn < turns; ++turn) {
            if (dice.one_in(8)) {
                edit_at_random(files, dice);
                crowd.reload(files);
            }
            crowd.play_turn(dice.bits());
            RC_ASSERT(crowd.journal.open_actions.size() == crowd.running_actions());
        }
        crowd.destroy_world();
        RC_ASSERT(crowd.journal.open_actions.empty());
        RC_ASSERT(crowd.journal.ended_twice == 0U);
        actions += crowd.journal.actions_begun;
    });
    CHECK(actions > 50);
}

TEST_CASE("reloading files that say the same changes nothing") {
    check_changes_nothing([](Crowd& crowd, const TreeFiles& files, Dice& dice) {
        if (dice.one_in(12)) {
            RC_ASSERT(crowd.world().reload().outcome() == ReloadOutcome::Unchanged);
            TreeFiles indented = files;
            for (auto& [path, text] : indented) {
                text.insert(0, std::string(1 + dice.below(1000), ' '));
            }
            crowd.reload(indented);
        }
    });
}

TEST_CASE("moving to a new world through a save changes nothing") {
    check_changes_nothing([](Crowd& crowd, const TreeFiles& /*files*/, Dice& dice) {
        if (dice.one_in(12)) {
            crowd.move_to_new_world();
        }
    });
}

TEST_CASE("running ahead and going back to a snapshot changes nothing") {
    Snapshot snapshot;
    check_changes_nothing([&](Crowd& crowd, const TreeFiles& /*files*/, Dice& dice) {
        if (dice.one_in(4)) {
            const std::string trace = crowd.journal.trace;
            RC_ASSERT(static_cast<bool>(crowd.world().take_snapshot(snapshot)));
            while (!dice.one_in(4)) {
                crowd.play_turn(dice.bits());
            }
            RC_ASSERT(static_cast<bool>(crowd.world().restore(snapshot)));
            crowd.journal.trace = trace;
        }
    });
}

TEST_CASE("keeping agents awake changes nothing") {
    check_changes_nothing([](Crowd& crowd, const TreeFiles& /*files*/, Dice& /*dice*/) {
        for (const AgentId agent : crowd.world().agents()) {
            for (const int value : {1, 0}) {
                RC_ASSERT(static_cast<bool>(crowd.world().blackboard(agent).set("unused", value)));
            }
        }
    });
}

}  // namespace
}  // namespace graft::testing
