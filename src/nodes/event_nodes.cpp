// HasEvent and Emit.
#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

struct HasEvent {
    Param<Event> event;

    [[nodiscard]] bool tick(Context& context) const { return context.has_event(event.literal()); }
};

struct Emit {
    Param<Event> event;

    void tick(Context& context) const { context.send(context.agent(), event.literal()); }
};

}  // namespace

void add_event_nodes(BuiltinRegistry& registry) {
    registry.condition<HasEvent>("HasEvent")
        .describe("Succeeds if the event is visible on this tick, and fails if not.")
        .param("event", &HasEvent::event, {.description = "The event's name."})
        .traits({.lets_agent_sleep = true, .reads_event = "event"});
    registry.action<Emit>("Emit")
        .describe("Sends an event to its own agent's next tick, and succeeds.")
        .param("event", &Emit::event, {.description = "The event's name."})
        .traits({.results = Results::only({Status::Success}), .sends_event = "event"});
}

}  // namespace graft::detail
