// HasEvent, TakeEvent, WaitEvent and Emit.
#include <string>

#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

struct HasEvent {
    Param<Event> event;

    [[nodiscard]] bool tick(Context& context) const { return context.has_event(event.literal()); }
};

/// `IfNone` is its status while there is no such event.
template <Status IfNone>
struct TakeEvent {
    Param<Event> event;

    Status tick(Context& context) const {
        return context.take_event(event.literal()) ? Status::Success : IfNone;
    }
};

struct Emit {
    static constexpr std::size_t to_group = 1;

    Param<Event> event;
    DynamicParam to;

    void tick(Context& context) const {
        if (to.is_bound()) {
            context.send(*static_cast<const EntityId*>(to.get(context).data()), event.literal());
        } else if (to.choice() == to_group) {
            context.send_to_group(event.literal());
        } else {
            context.send(context.agent(), event.literal());
        }
    }
};

template <Status IfNone>
void add_taker(BuiltinRegistry& registry, const char* name, const std::string& description) {
    registry.action<TakeEvent<IfNone>>(name)
        .describe(description +
                  R"( A further param, as { "key": K }, writes the field of its name to that key.)")
        .param("event", &TakeEvent<IfNone>::event, {.description = "The event's name."})
        .traits({.results = Results{.children = ChildPolicy::None,
                                    .alone = {Status::Success, IfNone},
                                    .waits = IfNone == Status::Running},
                 .lets_agent_sleep = true,
                 .reads_event = "event",
                 .words = {.failure = "there was no `{event}`"},
                 .has_event_fields = true});
}

}  // namespace

void add_event_nodes(BuiltinRegistry& registry) {
    registry.condition<HasEvent>("HasEvent")
        .describe("Succeeds if the event is visible on this tick, and fails if not.")
        .param("event", &HasEvent::event, {.description = "The event's name."})
        .traits({.lets_agent_sleep = true, .reads_event = "event"});
    add_taker<Status::Failure>(
        registry, "TakeEvent",
        "Takes the first such event that it sees away from all nodes, and succeeds; fails if there is none.");
    add_taker<Status::Running>(
        registry, "WaitEvent",
        "Runs until it sees such an event, then takes that away from all nodes, and succeeds.");
    registry.action<Emit>("Emit")
        .describe(
            "Sends an event to the next tick of its own agent or of others, and succeeds. Further params "
            "give the event's fields.")
        .param("event", &Emit::event, {.description = "The event's name."})
        .param(&Emit::to,
               {.name = "to",
                .type = "entity",
                .optional = true,
                .description =
                    "Who gets it: self if left out, the other members of the group, or a bound entity.",
                .choices = {"self", "group"}})
        .traits(
            {.results = Results::only({Status::Success}), .sends_event = "event", .has_event_fields = true});
}

}  // namespace graft::detail
