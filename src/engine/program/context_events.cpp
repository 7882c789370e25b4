// The part of the public Context that reads and sends events.
#include <algorithm>

#include "engine/program/execution.hpp"

namespace graft {

std::span<const Event> Context::events() const noexcept {
    return detail::execution_of(frame_).events;
}

bool Context::has_event(Event event) const noexcept {
    return std::ranges::find(events(), event) != events().end();
}

Result Context::send(AgentId agent, Event event) {
    return detail::execution_of(frame_).host->send(agent, event);
}

}  // namespace graft
