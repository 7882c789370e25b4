// What callbacks ask of their world. In a parallel tick, most of it waits in the caller's job.
#include <cstring>

#include "world/core/world_core.hpp"

namespace graft::detail {

AgentId WorldCore::agent_of(const Frame& frame) const noexcept {
    return agent_in(frame).id();
}

std::optional<EntityId> WorldCore::entity_of(const Frame& frame) {
    std::optional<EntityId> entity;
    if (world_.id_of_entity) {
        world_.reporter.call_game("the function given to set_entity_ids",
                                  [&] { entity = world_.id_of_entity(frame.block + entity_offset); });
    }
    return entity;
}

void WorldCore::report(Execution& run, NodeIndex node, Notice notice, std::string_view text) noexcept {
    const AgentId agent = agent_being_loaded_ ? agent_being_loaded_ : agent_of(run);
    world_.reporter.report_node(run.program->nodes[node], agent, notice, text);
}

void WorldCore::write_global(const KeyRef& key, const void* value) {
    if (const CallRule rule = rule_for(Call::Publish); !rule.is(CallTiming::Now)) {
        if (rule.is(CallTiming::Held)) {
            world_.jobs.hold(GlobalWrite{key, value});
        }
        return;
    }
    const bool changes = may_differ(*key.type, key.global, value);
    world_.ticker.notice_write(key, value);
    key.write(nullptr, value);
    if (changes && world_.population.note_global_change(key)) {
        world_.ticker.notice_global_write();
    }
    if (changes && key.holds_tree()) {
        world_.population.ask_all_for_mounting();
    }
}

void WorldCore::write_shared(Group& group, const KeyRef& key, const void* value) {
    if (Ticker& ticker = world_.current_ticker();
        ticker.block != nullptr && groups().of(ticker.slot()) == &group) {
        ticker.notice_write(key, value);
    }
    groups().write(group, key, value, world_.population.shared_keys.declarations().size(), *this);
    if (key.holds_tree()) {
        world_.population.ask_members_for_mounting(group);
    }
}

void WorldCore::note_tree_write(SlotIndex slot) {
    world_.population.agents.at(slot).ask_for_mounting();
}

bool WorldCore::is_throttled(const Frame& frame) const {
    return agent_in(frame).is_throttled();
}

void WorldCore::wake_member(SlotIndex slot) {
    const Agent agent = world_.population.agents.at(slot);
    if (!agent.is_awake()) {
        notice_change_to(agent);
    }
    agent.wake();
}

void WorldCore::notice_read(const KeyRef& key) {
    if (Ticker& ticker = world_.current_ticker();
        ticker.block != nullptr && ticker.program->has_quiet_game_nodes) {
        ticker.reads |= key.input();
    }
}

void WorldCore::write_key_of(Agent agent, const KeyRef& key, const void* value) {
    if (Ticker& ticker = world_.current_ticker(); ticker.block == agent.block()) {
        store(key, value, ticker);
        return;
    }
    if (world_.population.is_news_to(agent, key, value)) {
        wake_member(agent.index);
    }
    key.write(agent.block(), value);
    if (key.holds_tree()) {
        agent.ask_for_mounting();
    }
}

bool WorldCore::may_use_group(GroupId group) {
    const Job* const job = world_.jobs.current();
    return job != nullptr ? groups().id_of(job->ticker.slot()) == group
                          : rule_for(Call::Inspect).is(CallTiming::Now);
}

void WorldCore::notice_change_to(Agent agent) {
    world_.current_ticker().notice_change_to(agent);
}

}  // namespace graft::detail
