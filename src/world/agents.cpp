// An agent's life: spawn, reset, removal, and what the game sends it.
#include <cstring>

#include "program/engine.hpp"
#include "world/world_core.hpp"

namespace graft::detail {

AgentId WorldCore::spawn(TreeId tree, const void* entity, const SpawnOptions& options) {
    const std::optional<TreeIndex> index = find(tree, "spawn");
    if (!index) {
        return {};
    }
    Herd& herd = herds_[*index];
    std::byte* const block = herd.pool.allocate();
    ::new (block) BlockHeader{.generator = options.seed};
    std::memcpy(block + entity_offset, entity, entity_size_);
    construct_lasting(*herd.program, block);

    const Agent agent = agents_.add(block, *index);
    if (is_busy_) {
        run_or_defer(agent.id(), "spawn", [](Agent spawned) { spawned.page->active |= spawned.bit(); });
    } else {
        agent.page->active |= agent.bit();
    }
    return agent.id();
}

Execution& WorldCore::visit(Agent agent, HaltReason reason) {
    worker_.use(program_of(agent));
    worker_.block = agent.block();
    worker_.agent = agent.id();
    worker_.now = now_ - header_of(agent.block()).clock_lag;
    worker_.dt = {};
    worker_.events = {};
    worker_.halt_reason = reason;
    return worker_;
}

void WorldCore::halt(Agent agent, HaltReason reason) {
    halt_strand(visit(agent, reason), header_of(agent.block()).root);
}

void WorldCore::release_block(Agent agent) {
    Herd& herd = herds_[agent.slot().tree];
    destroy_block(*herd.program, agent.block());
    herd.pool.release(agent.block());
}

Result WorldCore::remove(AgentId id) {
    if (const Agent agent = agents_.find(id)) {
        agent.page->active &= ~agent.bit();
    }
    return run_or_defer(id, "remove", [this](Agent agent) { remove_now(agent); });
}

void WorldCore::remove_now(Agent agent) {
    halt(agent, HaltReason::Removed);
    if (on_removed_) {
        call_game("on_removed", [&] { on_removed_(agent.id(), agent.block() + entity_offset); });
    }
    release_block(agent);
    agents_.erase(agent);
}

void WorldCore::remove_all() {
    // Agents that callbacks spawn meanwhile never tick, so they have nothing to halt.
    std::vector<AgentId> ids;
    agents_.for_each([&](Agent agent) { ids.push_back(agent.id()); });
    for (const AgentId id : ids) {
        if (agents_.find(id)) {
            remove(id);
        }
    }
}

Result WorldCore::reset(AgentId id) {
    return run_or_defer(id, "reset", [this](Agent agent) {
        halt(agent, HaltReason::Reset);
        destroy_lasting(program_of(agent), agent.block());
        construct_lasting(program_of(agent), agent.block());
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
        Herd& herd = herds_[index];
        std::byte* const block = herd.pool.allocate();
        std::memcpy(block, agent.block(), herd.program->layout.lasting_begin);
        construct_lasting(*herd.program, block);
        release_block(agent);
        agent.slot().block = block;
        agent.slot().tree = index;
        agent.page->clear_mail(agent.lane());
        agent.wake();
    });
}

Result WorldCore::wake(AgentId id) {
    return run_or_defer(id, "wake", [this](Agent agent) {
        const Program& program = program_of(agent);
        for_each_running(program, agent.block(), [&](NodeIndex index) {
            if (const Node& node = program.nodes[index]; node.type->can_sleep) {
                object_at<Time>(agent.block(), node.layout.wake_time) = Time::zero();
            }
        });
        agent.wake();
    });
}

Result WorldCore::send(AgentId id, Event event) {
    const Agent agent = find(id, "send");
    if (!agent) {
        return Result{Error::StaleAgent};
    }
    return agent.page->post(agent.lane(), event) ? Result{} : refuse(Error::TooManyEvents, "send");
}

Result WorldCore::broadcast(TreeId tree, Event event) {
    const std::optional<TreeIndex> index = find(tree, "broadcast");
    if (!index) {
        return Result{Error::UnknownTree};
    }
    Result result;
    agents_.for_each([&](Agent agent) {
        if (agent.slot().tree == *index && !agent.page->post(agent.lane(), event)) {
            result = refuse(Error::TooManyEvents, "broadcast");
        }
    });
    return result;
}

}  // namespace graft::detail
