// Resets. One that a callback asks for is put off, so the writes and events that follow it are kept for
// afterwards.
#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "engine/program/block.hpp"
#include "world/core/world_core.hpp"

namespace graft::detail {

Result WorldCore::reset(AgentId id) {
    return request_reset(id, "reset", std::nullopt);
}

Result WorldCore::set_tree(AgentId id, TreeId tree) {
    const std::optional<TreeIndex> index = find(tree, "set_tree");
    return index ? request_reset(id, "set_tree", index) : Result{Error::UnknownTree};
}

Result WorldCore::request_reset(AgentId id, std::string_view call, std::optional<TreeIndex> tree) {
    if (const Agent agent = world_.population.agents.find(id);
        agent && rule_for(Call::ChangeAgent).is(CallTiming::Deferred)) {
        note_pending_reset(agent, tree);
        return run_or_defer(id, call, [this, tree](Agent survivor) {
            reset_now(survivor, tree);
            restore_kept(survivor, world_.resets.finish(survivor));
        });
    }
    return run_or_defer(id, call, [this, tree](Agent agent) { reset_now(agent, tree); });
}

void WorldCore::note_pending_reset(Agent agent, std::optional<TreeIndex> tree) {
    Job* const job = world_.jobs.current();
    Ticker& ticker = world_.current_ticker();
    const bool is_own = ticker.block == agent.block();
    if (is_own) {
        ticker.resetting_block = ticker.block;
    }
    if (job == nullptr) {
        world_.resets.request(agent, tree);
        return;
    }
    // The request takes its place among the events of all jobs. Until then, the job keeps what its own agent
    // does.
    const PendingReset* own = is_own ? &job->resets.request(agent, tree) : nullptr;
    world_.jobs.hold([this, agent, tree, own] {
        PendingReset& reset = world_.resets.request(agent, tree);
        if (own != nullptr) {
            reset.writes = own->writes;
            reset.events = own->events;
        }
    });
}

void WorldCore::reset_now(Agent agent, std::optional<TreeIndex> tree) {
    halt(agent, HaltReason::Reset);
    if (tree) {
        TreePool& tree_pool = world_.population.tree_pools[*tree];
        std::byte* const block = tree_pool.pool.allocate();
        std::memcpy(block, agent.block(), tree_pool.program->layout.lasting_begin);
        construct_lasting(*tree_pool.program, block);
        world_.population.release_block(agent);
        agent.slot().block = block;
        world_.population.agents.set_tree(agent, *tree);
    } else {
        destroy_lasting(world_.population.program_of(agent), agent.block());
        construct_lasting(world_.population.program_of(agent), agent.block());
    }
    agent.page->clear_mail(agent.lane());
    world_.population.broadcasts.cancel(agent);
    world_.population.stop_waiting(agent);
    world_.population.equip(agent);
    agent.wake();
}

void WorldCore::restore_kept(Agent agent, const PendingReset& kept) {
    const Program& program = world_.population.program_of(agent);
    if (!kept.events.empty()) {
        agent.page->mailbox_to_fill(agent.lane()).post_all(kept.events);
    }
    for (const KeptWrite& write : kept.writes) {
        if (const KeySlot* key = write.key_in(program)) {
            key->ref.write(agent.block(), write.value.data());
        } else {
            world_.reporter.write_fault(
                LogLevel::Warning, name_hash(write.key->name),
                [&] {
                    return "agent " + std::to_string(agent.id().bits()) + ": the value written to " +
                           in_quotes(write.key->name) + " is lost, because " +
                           in_quotes(world_.library.path(agent.slot().tree)) + " has no such key of its type";
                },
                agent.id());
        }
    }
}

void WorldCore::keep_through_reset(Execution& run, const KeyRef& key, const void* value) {
    const Agent agent = agent_in(run);
    const auto slot = std::ranges::find_if(run.program->keys.slots, [&](const KeySlot& each) {
        return !each.global && each.ref.offset == key.offset;
    });
    if (PendingReset* reset = world_.reset_to_survive(agent);
        reset != nullptr && slot != run.program->keys.slots.end()) {
        reset->keep(world_.population.tree_pools[agent.slot().tree].program, *slot, value);
    }
}

}  // namespace graft::detail
