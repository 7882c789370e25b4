// The part of the public Context that reads and sends events.
#include <algorithm>

#include "engine/program/execution.hpp"

namespace graft {

std::span<const Event> Context::events() const noexcept {
    detail::Execution& run = detail::execution_of(frame_);
    for (const Event& event : run.events) {
        run.known_events.add(event);
    }
    return run.events;
}

bool Context::has_event(Event event) const noexcept {
    detail::Execution& run = detail::execution_of(frame_);
    run.known_events.add(event);
    return std::ranges::find(run.events, event) != run.events.end();
}

Result Context::send(AgentId agent, Event event) {
    return detail::execution_of(frame_).host->send(agent, event);
}

}  // namespace graft
