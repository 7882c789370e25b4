#pragma once

#include <span>
#include <vector>

#include "base/containers.hpp"
#include "world/agents/agent_table.hpp"

namespace graft::detail {

/// An event that a sleeper's tree does not name would wake it for nothing, though a callback can ask for any
/// event. So such a sleeper is only *owed* a broadcast, and gets it if something else wakes it for the next
/// tick.
class OwedBroadcasts {
public:
    [[nodiscard]] bool empty() const { return trees_.empty(); }
    /// Whether one more could overfill a mailbox.
    [[nodiscard]] bool is_full() const;

    /// Each agent that is owed an earlier one of that tree must be owed this one too, or have been given the
    /// earlier.
    void add(std::uint32_t tree, Event event, std::span<const NamedValue> fields);
    /// These agents of that page are owed the next one to be added.
    void owe(std::size_t page, Lanes lanes) {
        if (page >= owed_.size()) {
            owed_.resize(2 * (page + 1));
        }
        owed_[page] |= lanes;
    }

    /// Puts what the agent is owed in its mailbox.
    void deliver_to(Agent agent) {
        if (!empty()) {
            deliver_to(*agent.page, agent.index / lanes_per_page, agent.bit());
        }
    }
    void deliver_to(AgentPage& page, std::size_t index, Lanes lanes);
    void deliver_all(const AgentTable& agents);
    void cancel(Agent agent);
    void clear();

private:
    Mailbox events_;
    /// Each event has one.
    Vector<std::uint32_t> trees_;
    /// By page.
    Vector<Lanes> owed_;
};

}  // namespace graft::detail
