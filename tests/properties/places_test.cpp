#include "properties/places.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "properties/random_seeds.hpp"
#include "support/crowd.hpp"

namespace graft::testing {

namespace {

TreeFiles with_tokens_at_top(TreeFiles files) {
    for (auto& [path, text] : files) {
        nlohmann::json tree = nlohmann::json::parse(text);
        tree["root"] = {{"type", "Token"},
                        {"params", {{"name", path == "b.tree.json" ? "right" : "left"}}},
                        {"child", tree["root"]}};
        text = tree.dump();
    }
    return files;
}

TEST_CASE("no place is ever lost or held twice") {
    std::size_t held = 0;
    for_random_seeds([&](Dice& dice) {
        TreeFiles files = with_tokens_at_top(random_trees(dice));
        Crowd crowd{files, 12};
        crowd.journal.throws = dice.one_in(3);
        for (int turn = 0; turn < 60; ++turn) {
            if (dice.one_in(8)) {
                const SaveResult before_patch = crowd.world().save();
                edit_at_random(files, dice);
                crowd.reload(files);
                if (dice.one_in(2)) {
                    REQUIRE(static_cast<bool>(crowd.world().load_save(before_patch.bytes())));
                }
                check_places(crowd.world());
            }
            crowd.play_turn(dice.bits());
            held += check_places(crowd.world());
        }
        for (const AgentId agent : crowd.world().agents()) {
            crowd.world().reset(agent);
        }
        REQUIRE(check_places(crowd.world()) == 0U);
    });
    CHECK(held > 200);
}

}  // namespace

}  // namespace graft::testing
