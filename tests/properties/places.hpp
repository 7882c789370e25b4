#pragma once

#include <map>
#include <set>

#include <doctest/doctest.h>

#include "world/core/world_core.hpp"

namespace graft::testing {

/// Checks that each group's count of holders is that of the members with a running Token that has a claim,
/// and is at most the 1 that all Tokens of random trees allow. Returns how many places are held.
inline std::size_t check_places(World<>& world) {
    const detail::Population& population = detail::Access::core<WorldBase>(world).population();
    std::size_t held = 0;
    for (const detail::Group& group : population.groups.all()) {
        std::map<std::uint64_t, std::set<detail::SlotIndex>> holders;
        for (const detail::SlotIndex member : group.members) {
            const AgentId agent = population.agents.at(member).id();
            const std::vector<NodeIndex> running = world.running_nodes(agent);
            for (const detail::Claim& claim : population.groups.claims(member)) {
                REQUIRE(std::ranges::count(running, claim.node) == 1);
                REQUIRE(world.outline_of(agent)[claim.node].type() == "Token");
                holders[claim.place].insert(member);
            }
        }
        for (const detail::Group::Place& place : group.places) {
            REQUIRE(place.holders == holders[place.name].size());
            REQUIRE(place.holders <= 1U);
            held += place.holders;
        }
        REQUIRE(holders.size() == group.places.size());
        for (const detail::Waiter& waiter : group.queue) {
            REQUIRE(std::ranges::count(group.members, waiter.slot) == 1);
        }
    }
    return held;
}

}  // namespace graft::testing
