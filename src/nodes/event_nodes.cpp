// HasEvent and Emit.
#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

/// A text param, reduced to an Event when the file is compiled.
struct EventName {
    Event event;

    void connect(const ParamSource& source) { event = *static_cast<const std::string*>(source.literal); }
};

struct HasEvent : Calm {
    EventName name;

    [[nodiscard]] bool tick(Context& context) const { return context.has_event(name.event); }
};

struct Emit {
    EventName name;

    void tick(Context& context) const { context.send(context.agent(), name.event); }
};

template <NodeKind Kind, class Hooks>
void add_event_node(Catalog& catalog, const char* name, const char* description) {
    NodeType& type = catalog.add(make_builtin<Kind, Hooks>(name));
    type.description = description;
    type.reads_event = Kind == NodeKind::Condition ? "event" : "";
    add_special_param(type, &Hooks::name, "event", ParamForm::Literal, "The event's name.");
}

}  // namespace

void add_event_nodes(Catalog& catalog) {
    add_event_node<NodeKind::Condition, HasEvent>(
        catalog, "HasEvent", "Succeeds if the event is visible on this tick, and fails if not.");
    add_event_node<NodeKind::Action, Emit>(catalog, "Emit",
                                           "Sends an event to its own agent's next tick, and succeeds.");
}

}  // namespace graft::detail
