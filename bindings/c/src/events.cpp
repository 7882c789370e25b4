#include <algorithm>
#include <vector>

#include "arguments.hpp"
#include "base/text.hpp"
#include "values.hpp"
#include "visit.hpp"

namespace graft::c {
namespace {

/// `deliver` takes the Event and its EventData.
template <class Deliver>
graft_error send(const Types& types, const graft_event* event, const Deliver& deliver) {
    const graft_event& given = required(event, "the event");
    const std::string_view name = text(given.name, "the event's name");
    require(given.field_count <= 64, "the event", "has more than 64 fields");
    Converter converter{types, name};
    std::vector<EventField> fields;
    for (const graft_event_field& field :
         items(given.fields, given.field_count, "the event's list of fields")) {
        const std::string_view field_name = text(field.name, "a field's name");
        if (field.value.kind == GRAFT_JSON) {
            fields.push_back(EventField::from_json(field_name, text_of(field.value)));
        } else if (is_stored_inline(field.value.kind)) {
            fields.emplace_back(field_name, builtin_name(field.value.kind), &field.value.as);
        } else {
            const char* const stated = field.value.type;
            const std::string_view type = field.value.kind == GRAFT_STRING && stated == nullptr
                                              ? "string"
                                              : text(stated, "the type of a field's value");
            std::ignore = converter.make(type);
            fields.emplace_back(field_name, type, converter.to_stored(field.value, type));
        }
    }
    return code_of(deliver(Event{name}, EventData{fields}), name);
}

graft_error no_event(std::string_view name) {
    return fail(GRAFT_NO_EVENT, "the event " + detail::in_quotes(name) + " is not visible");
}

/// Returns null if fewer are visible.
const Event* find_visible(const Context& context, Event event, std::size_t rank) {
    if (context.has_event(event)) {
        for (const Event& visible : context.events()) {
            if (visible == event && rank-- == 0) {
                return &visible;
            }
        }
    }
    return nullptr;
}

}  // namespace
}  // namespace graft::c

using namespace graft;
using namespace graft::c;

graft_error graft_agent_send(graft_world* world, graft_agent agent, const graft_event* event) {
    return in_world(world, [&](const WorldCall& call) {
        return send(call.host().types, event, [&](Event name, EventData data) {
            return call.world().send(AgentId::from_bits(agent), name, data);
        });
    });
}

graft_error graft_group_send(graft_world* world, graft_group group, const graft_event* event) {
    return in_world(world, [&](const WorldCall& call) {
        return send(call.host().types, event, [&](Event name, EventData data) {
            return call.world().send_to_group(GroupId{group}, name, data);
        });
    });
}

graft_error graft_tree_send(graft_world* world, graft_tree tree, const graft_event* event) {
    return in_world(world, [&](const WorldCall& call) {
        return send(call.host().types, event, [&](Event name, EventData data) {
            return call.world().broadcast(call.host().trees.tree_of(tree), name, data);
        });
    });
}

graft_error graft_context_send_to_entity(graft_context* context, graft_entity entity,
                                         const graft_event* event) {
    return in_hook(context, [&](HookVisit& visit) {
        return send(visit.host().types, event, [&](Event name, EventData data) {
            return visit.call.context().send(EntityId{entity}, name, data);
        });
    });
}

graft_error graft_context_send_to_group(graft_context* context, const graft_event* event) {
    return in_hook(context, [&](HookVisit& visit) {
        return send(visit.host().types, event, [&](Event name, EventData data) {
            return visit.call.context().send_to_group(name, data);
        });
    });
}

graft_error graft_event_count(graft_context* context, const char* event, size_t* count) {
    return in_hook(context, [&](HookVisit& visit) {
        const Event name{text(event, "the event's name")};
        const Context& own = visit.call.context();
        out(count) =
            own.has_event(name) ? static_cast<std::size_t>(std::ranges::count(own.events(), name)) : 0;
    });
}

graft_error graft_event_get(graft_context* context, const char* event, size_t rank, const char* field,
                            graft_kind wanted, graft_value* value) {
    return in_hook(context, [&](HookVisit& visit) -> graft_error {
        graft_value& result = out(value);
        const std::string_view name = text(event, "the event's name");
        const std::string_view field_name = text(field, "the field's name");
        const Context& own = visit.call.context();
        const std::string_view type = own.event_field_type(name, field_name);
        if (type.empty()) {
            return fail(GRAFT_UNKNOWN_KEY, "the tree declares no field " + detail::in_quotes(field_name) +
                                               " of the event " + detail::in_quotes(name));
        }
        // The first may also be one that a transition or a trigger has taken for this node.
        const Event* const visible = rank > 0 ? find_visible(own, name, rank) : nullptr;
        Converter converter{visit.host().types, field_name};
        const OwnedValue& copy = converter.make(type);
        if ((rank > 0 && visible == nullptr) ||
            !own.read_event_field(visible != nullptr ? *visible : Event{name}, field_name, std::string{type},
                                  copy.data())) {
            return no_event(name);
        }
        result = converter.to_c(copy.view(), wanted);
        visit.loans().lend(Loan::Value, std::move(converter.arena));
        return GRAFT_OK;
    });
}

graft_error graft_event_take(graft_context* context, const char* event) {
    return in_hook(context, [&](HookVisit& visit) {
        const std::string_view name = text(event, "the event's name");
        return visit.call.context().take_event(name) ? GRAFT_OK : no_event(name);
    });
}
