#include "world/agents/entity_index.hpp"

#include <algorithm>
#include <utility>

namespace graft::detail {

void EntityIndex::add_newcomer(Agent agent) {
    if (newcomers_.size() > 2 * entities_.size()) {
        clear();  // Agents come and go, but nobody asks any more.
    } else {
        newcomers_.push_back(agent.id());
    }
}

void EntityIndex::remove(Agent agent) {
    if (agent.index >= entities_.size()) {
        return;
    }
    const auto [first, end] = slots_.equal_range(std::exchange(entities_[agent.index], EntityId::None));
    const auto entry = std::find_if(first, end, [&](const auto& each) { return each.second == agent.index; });
    if (entry != end) {
        slots_.erase(entry);
    }
}

void EntityIndex::catch_up(const AgentTable& agents, const IdOfEntity& id_of) {
    if (!std::exchange(is_in_use_, true)) {
        agents.for_each([this](Agent agent) { newcomers_.push_back(agent.id()); });
    }
    while (!newcomers_.empty()) {
        const Agent agent = agents.find(newcomers_.back());
        newcomers_.pop_back();
        const EntityId entity = agent ? id_of(agent.block() + entity_offset) : EntityId::None;
        entities_.resize(agents.slot_count());
        if (entity != EntityId::None) {
            entities_[agent.index] = entity;
            slots_.emplace(entity, agent.index);
        }
    }
}

}  // namespace graft::detail
