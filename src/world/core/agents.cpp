// An agent's life, from spawn to removal.
#include <cstring>

#include "base/generator.hpp"
#include "engine/program/engine.hpp"
#include "world/core/world_core.hpp"

namespace graft::detail {

AgentId WorldCore::spawn(TreeId tree, const void* entity, const SpawnOptions& options) {
    if (phase_ == Phase::Parallel) {
        refuse(Error::Busy, "spawn", {}, "in a parallel tick, spawn from a function given to Context::defer");
        return {};
    }
    if (phase_ == Phase::Rebuilding || phase_ == Phase::Moving) {
        refuse(Error::Busy, "spawn", {},
               "an agent cannot be spawned while a save is made or loaded, or from a `reloaded` hook");
        return {};
    }
    const std::optional<TreeIndex> index = find(tree, "spawn");
    if (!index) {
        return {};
    }
    TreePool& tree_pool = population_.tree_pools[*index];
    std::byte* const block = tree_pool.pool.allocate();
    ::new (block) BlockHeader{};
    std::memcpy(block + entity_offset, entity, entity_size_);
    construct_lasting(*tree_pool.program, block);

    const Agent agent = population_.agents.add(block, *index);
    header_of(block).generator = options.seed.value_or(combine(0, agent.id().bits()));
    if (phase_ == Phase::Idle) {
        agent.page->active |= agent.bit();
    } else {
        run_or_defer(agent.id(), "spawn", [](Agent spawned) { spawned.page->active |= spawned.bit(); });
    }
    return agent.id();
}

void WorldCore::halt(Agent agent, HaltReason reason) {
    visit(agent, reason, [&] { halt_strand(ticker_, header_of(agent.block()).root); });
}

Result WorldCore::remove(AgentId id) {
    if (const Agent agent = population_.agents.find(id); agent && phase_ != Phase::Parallel) {
        agent.page->active &= ~agent.bit();
        notice_change_to(agent);
    }
    return run_or_defer(id, "remove", [this](Agent agent) { remove_now(agent); });
}

void WorldCore::remove_now(Agent agent) {
    halt(agent, HaltReason::Removed);
    deliver_traces();
    if (on_removed_) {
        call_game("on_removed", [&] { on_removed_(agent.id(), agent.block() + entity_offset); });
    }
    watches_.forget(agent.id());
    population_.erase(agent);
}

void WorldCore::on_removed(std::function<void(AgentId, const void*)> callback) {
    if (phase_ == Phase::Idle) {
        on_removed_ = std::move(callback);
    } else {
        // The old one may be the caller.
        defer([this, callback = std::move(callback)] { on_removed_ = callback; });
    }
}

void WorldCore::remove_all() {
    // Agents that callbacks spawn meanwhile never tick, so they have nothing to halt.
    std::vector<AgentId> ids;
    population_.agents.for_each([&](Agent agent) { ids.push_back(agent.id()); });
    for (const AgentId id : ids) {
        if (population_.agents.find(id)) {
            remove(id);
        }
    }
}

Result WorldCore::reset(AgentId id) {
    return run_or_defer(id, "reset", [this](Agent agent) {
        halt(agent, HaltReason::Reset);
        destroy_lasting(population_.program_of(agent), agent.block());
        construct_lasting(population_.program_of(agent), agent.block());
        agent.page->clear_mail(agent.lane());
        agent.wake();
    });
}

Result WorldCore::set_tree(AgentId id, TreeId tree) {
    const std::optional<TreeIndex> index = find(tree, "set_tree");
    if (!index) {
        return Result{Error::UnknownTree};
    }
    return run_or_defer(id, "set_tree", [this, index = *index](Agent agent) {
        halt(agent, HaltReason::Reset);
        TreePool& tree_pool = population_.tree_pools[index];
        std::byte* const block = tree_pool.pool.allocate();
        std::memcpy(block, agent.block(), tree_pool.program->layout.lasting_begin);
        construct_lasting(*tree_pool.program, block);
        population_.release_block(agent);
        agent.slot().block = block;
        agent.slot().tree = index;
        agent.page->clear_mail(agent.lane());
        agent.wake();
    });
}

Result WorldCore::pause(AgentId id) {
    return run_or_defer(id, "pause", [this](Agent agent) { population_.pause(agent); });
}

Result WorldCore::resume(AgentId id) {
    return run_or_defer(id, "resume", [this](Agent agent) { population_.resume(agent); });
}

Result WorldCore::set_tick_interval(AgentId id, unsigned ticks) {
    if (ticks < 1 || ticks > Cadence::longest_interval) {
        return refuse(Error::BadValue, "set_tick_interval", {}, "the interval must be from 1 to 256 ticks");
    }
    return run_or_defer(id, "set_tick_interval",
                        [this, ticks](Agent agent) { population_.set_interval(agent, ticks); });
}

Result WorldCore::wake(AgentId id) {
    return run_or_defer(id, "wake", [this](Agent agent) {
        const Program& program = population_.program_of(agent);
        for_each_running(program, agent.block(), [&](NodeIndex index) {
            if (const Node& node = program.nodes[index]; node.type->can_sleep) {
                object_at<Time>(agent.block(), node.layout.wake_time) = Time::zero();
            }
        });
        agent.wake();
    });
}

}  // namespace graft::detail
