// An agent's life, from spawn to removal.
#include <cmath>

#include "base/float_mode.hpp"
#include "engine/program/engine.hpp"
#include "world/agents/dead_entities.hpp"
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
    const Agent agent =
        world_.population.add(*index, {static_cast<const std::byte*>(entity), entity_size_}, options);
    if (!agent) {
        refuse(Error::OutOfMemory, "spawn");
        return {};
    }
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
    return run_or_defer(id, "set_tick_interval", [this, ticks](Agent agent) {
        world_.population.broadcasts.deliver_to(agent);
        world_.population.set_interval(agent, ticks);
    });
}

Result WorldCore::set_time_scale(AgentId id, double scale) {
    std::int64_t millionths = -1;
    in_default_float_mode([&] {
        if (const double wanted = scale * TimeScale::one; wanted >= 0 && wanted <= TimeScale::fastest) {
            millionths = std::llround(wanted);
        }
    });
    if (millionths < 0) {
        return refuse(Error::BadValue, "set_time_scale", {}, "the scale must be a number from 0 to 1000");
    }
    return run_or_defer(id, "set_time_scale", [this, millionths](Agent agent) {
        if (const TimeScale before = world_.population.time_scale_of(agent);
            before.millionths != millionths) {
            world_.population.set_time_scale(agent, {millionths, before.fraction});
        }
    });
}

Result WorldCore::set_group(AgentId id, GroupId group) {
    return run_or_defer(id, "set_group",
                        [this, group](Agent agent) { world_.population.set_group(agent, group); });
}

Result WorldCore::reset_group(GroupId id) {
    return run_or_defer([this, id] {
        if (const Group* group = groups().find(id)) {
            world_.population.ask_members_for_mounting(*group);
            groups().reset(id, world_.population);
        }
    });
}

Result WorldCore::forget_entities(std::span<const EntityId> entities) {
    return run_or_defer([this, dead = std::vector<EntityId>{entities.begin(), entities.end()}] {
        world_.population.broadcasts.deliver_all(world_.population.agents);
        world_.reporter.call_game("a serialize function", [&] {
            in_default_float_mode(
                [&] { forget_dead_entities(dead, world_.population, world_.library.globals()); });
        });
    });
}

void WorldCore::set_entity_ids(IdOfEntity id_of) {
    run_or_defer([this, id_of = std::move(id_of)] {
        world_.id_of_entity = id_of;
        world_.population.entities.clear();
        world_.population.wake_all();  // Any may have used self().
    });
}

}  // namespace graft::detail
