// An agent's life, from spawn to removal.
#include <cstring>

#include "base/generator.hpp"
#include "engine/program/engine.hpp"
#include "world/core/world_core.hpp"

namespace graft::detail {

AgentId WorldCore::spawn(TreeId tree, const void* entity, const SpawnOptions& options) {
    if (!admit(Call::Spawn, "spawn")) {
        return {};
    }
    const std::optional<TreeIndex> index = find(tree, "spawn");
    if (!index) {
        return {};
    }
    TreePool& tree_pool = world_.population.tree_pools[*index];
    std::byte* const block = tree_pool.pool.allocate();
    ::new (block) BlockHeader{};
    std::memcpy(block + entity_offset, entity, entity_size_);
    construct_lasting(*tree_pool.program, block);

    const Agent agent = world_.population.agents.add(block, *index);
    header_of(block).generator = options.seed.value_or(combine(0, world_.population.agents.stable_id(agent)));
    if (rule_for(Call::ChangeAgent).is(CallTiming::Now)) {
        agent.page->active |= agent.bit();
    } else {
        run_or_defer(agent.id(), "spawn", [](Agent spawned) { spawned.page->active |= spawned.bit(); });
    }
    return agent.id();
}

void WorldCore::halt(Agent agent, HaltReason reason) {
    world_.visit(agent, reason, [&] { halt_strand(world_.ticker, header_of(agent.block()).root); });
}

Result WorldCore::remove(AgentId id) {
    if (const Agent agent = world_.population.agents.find(id);
        agent && rule_for(Call::Unschedule).is(CallTiming::Now)) {
        agent.page->active &= ~agent.bit();
        notice_change_to(agent);
    }
    return run_or_defer(id, "remove", [this](Agent agent) { remove_now(agent); });
}

void WorldCore::remove_now(Agent agent) {
    halt(agent, HaltReason::Removed);
    world_.observers.deliver_traces(world_.ticker);
    if (on_removed_) {
        world_.reporter.call_game("on_removed",
                                  [&] { on_removed_(agent.id(), agent.block() + entity_offset); });
    }
    world_.subscriptions.forget(agent.id());
    world_.population.erase(agent);
}

void WorldCore::on_removed(std::function<void(AgentId, const void*)> callback) {
    if (rule_for(Call::ChangeAgent).is(CallTiming::Now)) {
        on_removed_ = std::move(callback);
    } else {
        // The old one may be the caller.
        defer([this, callback = std::move(callback)] { on_removed_ = callback; });
    }
}

void WorldCore::remove_all() {
    // Agents that callbacks spawn meanwhile never tick, so they have nothing to halt.
    std::vector<AgentId> ids;
    world_.population.agents.for_each([&](Agent agent) { ids.push_back(agent.id()); });
    for (const AgentId id : ids) {
        if (world_.population.agents.find(id)) {
            remove(id);
        }
    }
}

Result WorldCore::pause(AgentId id) {
    return run_or_defer(id, "pause", [this](Agent agent) { world_.population.pause(agent); });
}

Result WorldCore::resume(AgentId id) {
    return run_or_defer(id, "resume", [this](Agent agent) { world_.population.resume(agent); });
}

Result WorldCore::set_tick_interval(AgentId id, unsigned ticks) {
    if (ticks < 1 || ticks > Cadence::longest_interval) {
        return refuse(Error::BadValue, "set_tick_interval", {}, "the interval must be from 1 to 256 ticks");
    }
    return run_or_defer(id, "set_tick_interval",
                        [this, ticks](Agent agent) { world_.population.set_interval(agent, ticks); });
}

}  // namespace graft::detail
