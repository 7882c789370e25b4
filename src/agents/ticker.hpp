#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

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

    /// After a write to a global, which later agents of the page being ticked must see on this tick.
    void notice_global_write();

private:
    void look_ahead(std::size_t page_index, std::size_t end);
    void tick_page(AgentPage& page, std::size_t page_index);
    /// For an agent with events, or a `dt` of its own.
    void tick_unusual(Agent agent);
    void consider_sleep(AgentPage& page, unsigned lane);

    Population& population_;
    AgentPage* page_being_ticked_ = nullptr;
    std::array<Event, limits::pending_events> event_buffer_;
};

}  // namespace graft::detail
