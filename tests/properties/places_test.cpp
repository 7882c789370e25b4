#include <map>
#include <set>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>
#include <rapidcheck.h>

#include "properties/random_seeds.hpp"
#include "support/crowd.hpp"
#include "world/core/world_core.hpp"

namespace graft::testing {

namespace {

/// Checks that each group's count of holders is that of the members with a running Token that has a claim,
/// and is at most the 1 that all Tokens of random trees allow. Returns how many places are held.
std::size_t check_places(World<>& world) {
    const detail::Population& population = detail::Access::core<WorldBase>(world).population();
    std::size_t held = 0;
    for (const detail::Group& group : population.groups.all()) {
        std::map<std::uint64_t, std::set<detail::SlotIndex>> holders;
        for (const detail::SlotIndex member : group.members) {
            const AgentId agent = population.agents.at(member).id();
            const std::vector<NodeIndex> running = world.running_nodes(agent);
            for (const detail::Claim& claim : population.groups.claims(member)) {
                RC_ASSERT(std::ranges::count(running, claim.node) == 1);
                RC_ASSERT(world.outline_of(agent)[claim.node].type() == "Token");
                holders[claim.place].insert(member);
            }
        }
        for (const detail::Group::Place& place : group.places) {
            RC_ASSERT(place.holders == holders[place.name].size());
            RC_ASSERT(place.holders <= 1U);
            held += place.holders;
        }
        RC_ASSERT(holders.size() == group.places.size());
        for (const detail::Waiter& waiter : group.queue) {
            RC_ASSERT(std::ranges::count(group.members, waiter.slot) == 1);
        }
    }
    return held;
}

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
                    RC_ASSERT(static_cast<bool>(crowd.world().load_save(before_patch.bytes())));
                }
                check_places(crowd.world());
            }
            crowd.play_turn(dice.bits());
            held += check_places(crowd.world());
        }
        for (const AgentId agent : crowd.world().agents()) {
            crowd.world().reset(agent);
        }
        RC_ASSERT(check_places(crowd.world()) == 0U);
    });
    CHECK(held > 200);
}

}  // namespace

}  // namespace graft::testing
