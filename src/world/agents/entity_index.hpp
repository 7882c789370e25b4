#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include <graft/values.hpp>

#include "base/containers.hpp"
#include "world/agents/agent_table.hpp"

namespace graft::detail {

/// `entity` points to an agent's entity.
using IdOfEntity = std::function<EntityId(const void* entity)>;

/// Finds the agents of an entity. It is empty until it is first asked, so that other games pay nothing for
/// it.
class EntityIndex {
public:
    /// Calls `visit(Agent)` for each. `id_of` is asked about the agents that are new, and may throw.
    template <class Visit>
    void for_each_agent_of(EntityId entity, const AgentTable& agents, const IdOfEntity& id_of,
                           const Visit& visit) {
        catch_up(agents, id_of);
        for (auto [entry, end] = slots_.equal_range(entity); entry != end; ++entry) {
            visit(agents.at(entry->second));
        }
    }

    void add(Agent agent) {
        if (is_in_use_) {
            add_newcomer(agent);
        }
    }
    [[nodiscard]] std::size_t bytes_to_add() const {
        return is_in_use_ ? bytes_to_hold(newcomers_, newcomers_.size() + 1) : 0;
    }
    void remove(Agent agent);
    void clear() { *this = {}; }

private:
    void add_newcomer(Agent agent);
    void catch_up(const AgentTable& agents, const IdOfEntity& id_of);

    bool is_in_use_ = false;
    HashMultiMap<EntityId, std::uint32_t> slots_;
    /// The list is by slot.
    Vector<EntityId> entities_;
    Vector<AgentId> newcomers_;
};

}  // namespace graft::detail
