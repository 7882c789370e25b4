#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "agents/due_list.hpp"
#include "agents/population.hpp"
#include "base/limits.hpp"
#include "program/execution.hpp"

namespace graft::detail {

/// Ticks agents, without allocating. A thread that ticks has one to itself.
class Ticker : public Execution {
public:
    Ticker(Host& world, Population& population) : population_(population) { host = &world; }

    /// Gives each agent of those pages that is due one tick.
    void tick_pages(std::size_t begin, std::size_t end, Time step);

    /// Points it at an agent, for work outside a tick.
    void visit(Agent agent, HaltReason reason);

    /// A callback has woken, mailed or removed an agent, which may be due later in this same tick.
    void notice_change() { is_list_stale_ = true; }
    void notice_global_write() { is_list_stale_ = is_list_stale_ || list_passes_watchers_; }

private:
    void ring_alarms(std::size_t begin, std::size_t end);
    /// Lists agents from the slot `first` on, and returns the slot after those that it looked at.
    std::size_t list_due(std::size_t first, std::size_t end_page);
    /// Stops early, at the agent in `block`, if the list becomes stale.
    void tick_listed();
    /// Allows for events, and for a `dt` of the agent's own.
    void tick_unusual();
    void consider_sleep();

    Population& population_;
    bool is_list_stale_ = false;
    bool list_has_unusual_ = false;
    bool list_passes_watchers_ = false;
    DueList due_;
    std::array<Event, limits::pending_events> event_buffer_;
};

}  // namespace graft::detail
