// Putting events into mailboxes. A mailbox is full at limits::event_quota events, but not for an event that
// the agent's tree names: only as many other named events can keep that one out.
#pragma once

#include <graft/event.hpp>
#include <graft/result.hpp>

#include "world/core/world_parts.hpp"

namespace graft::detail {

/// One full mailbox, such as a paused agent's, must not keep the event from all the other recipients. So
/// those are only logged, and the `call` is refused when it reaches nobody because of them.
Result deliver_event(WorldParts& world, Recipient recipient, Event event, std::span<const NamedValue> fields,
                     std::string_view call);

}  // namespace graft::detail
