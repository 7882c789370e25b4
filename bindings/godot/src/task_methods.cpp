// What a task can ask only while one of its hooks runs. The first argument of each is the task.
#include <array>
#include <stdexcept>

#include "methods.hpp"

namespace graft::godot {

namespace {

graft_context* context_of(const World& world, Arguments arguments) {
    if (!world.is_in_hook_of(arguments[0])) {
        throw std::runtime_error{"a task can ask that only while it is ticked, and not after an await"};
    }
    return world.hook.call->context;
}

/// name. It gives the value and whether that is JSON, or null if the file gives no such param.
Variant other_param(World& world, Arguments arguments) {
    std::size_t index = 0;
    graft_context* const context = context_of(world, arguments);
    if (graft_param_find(context, arguments[1].to_text().c_str(), &index) != GRAFT_OK) {
        return {};
    }
    graft_value value{};
    check(graft_param_get(context, index, GRAFT_ANY, &value));
    return Variant::array(std::array{to_variant(value), Variant::flag(value.kind == GRAFT_JSON)});
}

/// event
Variant count_events(World& world, Arguments arguments) {
    std::size_t count = 0;
    check(graft_event_count(context_of(world, arguments), arguments[1].to_text().c_str(), &count));
    return Variant::id(count);
}

/// event, field, rank. It gives null if there is no such event.
Variant event_field(World& world, Arguments arguments) {
    graft_value value{};
    const graft_error error =
        graft_event_get(context_of(world, arguments), arguments[1].to_text().c_str(), arguments[3].to_id(),
                        arguments[2].to_text().c_str(), GRAFT_ANY, &value);
    check(error == GRAFT_NO_EVENT ? GRAFT_OK : error);
    return to_variant(value);
}

/// event
Variant take_event(World& world, Arguments arguments) {
    return Variant::flag(graft_event_take(context_of(world, arguments), arguments[1].to_text().c_str()) ==
                         GRAFT_OK);
}

Variant random(World& world, Arguments arguments) {
    double draw = 0;
    check(graft_context_random(context_of(world, arguments), &draw));
    return Variant::real(draw);
}

Variant now(World& world, Arguments arguments) {
    context_of(world, arguments);
    return Variant::real(world.hook.call->now);
}

/// message
Variant fault(World& world, Arguments arguments) {
    return done(graft_context_fault(context_of(world, arguments), arguments[1].to_text().c_str()));
}

Variant child_count(World& world, Arguments arguments) {
    std::size_t count = 0;
    check(graft_child_count(context_of(world, arguments), &count));
    return Variant::id(count);
}

/// index
Variant tick_child(World& world, Arguments arguments) {
    graft_status status = GRAFT_FAILURE;
    check(graft_child_tick(context_of(world, arguments), arguments[1].to_id(), &status));
    return Variant::whole(status);
}

/// index
Variant halt_child(World& world, Arguments arguments) {
    return done(graft_child_halt(context_of(world, arguments), arguments[1].to_id()));
}

}  // namespace

std::span<const Method> task_methods() {
    static constexpr auto methods = std::to_array<Method>({{"other_param", other_param},
                                                           {"count_events", count_events},
                                                           {"event_field", event_field},
                                                           {"take_event", take_event},
                                                           {"random", random},
                                                           {"now", now},
                                                           {"fault", fault},
                                                           {"child_count", child_count},
                                                           {"tick_child", tick_child},
                                                           {"halt_child", halt_child}});
    return methods;
}

}  // namespace graft::godot
