#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "methods.hpp"

namespace graft::godot {

namespace {

/// tree, GraftAgent, actor, seed
Variant spawn(World& world, Arguments arguments) {
    auto options = sized<graft_spawn_options>();
    options.has_seed = true;
    options.seed = arguments[3].to_id();
    graft_agent agent = 0;
    const std::uint64_t actor = arguments[2].object_id();
    check(graft_world_spawn(world.handle, static_cast<graft_tree>(arguments[0].to_whole()), actor, &options,
                            &agent));
    world.attach(agent, arguments[1].object_id(), actor);
    return Variant::id(agent);
}

/// agent
Variant remove(World& world, Arguments arguments) {
    return done(graft_agent_remove(world.handle, arguments[0].to_id()));
}

/// agent
Variant reset(World& world, Arguments arguments) {
    return done(graft_agent_reset(world.handle, arguments[0].to_id()));
}

/// agent, tree
Variant set_tree(World& world, Arguments arguments) {
    return done(graft_agent_set_tree(world.handle, arguments[0].to_id(),
                                     static_cast<graft_tree>(arguments[1].to_whole())));
}

/// agent, the number of the last task to drop
Variant drop_tasks(World& world, Arguments arguments) {
    if (Agent* const agent = world.find(arguments[0].to_id())) {
        std::erase_if(agent->tasks,
                      [last = arguments[1].to_whole()](const auto& task) { return task.first <= last; });
    }
    return Variant::flag(true);
}

/// agent
Variant drop_conditions(World& world, Arguments arguments) {
    if (Agent* const agent = world.find(arguments[0].to_id())) {
        agent->conditions.clear();
    }
    return Variant::flag(true);
}

/// agent, group
Variant set_group(World& world, Arguments arguments) {
    return done(graft_agent_set_group(world.handle, arguments[0].to_id(), arguments[1].to_id()));
}

/// agent, whether it is paused
Variant set_paused(World& world, Arguments arguments) {
    if (Agent* const agent = world.find(arguments[0].to_id())) {
        agent->is_paused = arguments[1].is_true();
    }
    return done(graft_agent_set_paused(world.handle, arguments[0].to_id(), arguments[1].is_true()));
}

/// agent, scale
Variant set_time_scale(World& world, Arguments arguments) {
    return done(graft_agent_set_time_scale(world.handle, arguments[0].to_id(), arguments[1].to_real()));
}

/// agent, key, and the task that asks, if one does
Variant get_key(World& world, Arguments arguments) {
    const std::string key = arguments[1].to_text();
    graft_value value{};
    check(world.is_in_hook_of(arguments[2])
              ? graft_context_get(world.hook.call->context, GRAFT_SCOPE_NODE, key.c_str(), GRAFT_ANY, &value)
              : graft_agent_get(world.handle, arguments[0].to_id(), key.c_str(), GRAFT_ANY, &value));
    return to_variant(value);
}

/// agent, key, value, and the task that asks, if one does
Variant set_key(World& world, Arguments arguments) {
    Loans loans{world.entities};
    const char* const key = loans.text(arguments[1]);
    const graft_value value = loans.value(arguments[2]);
    return done(world.is_in_hook_of(arguments[3])
                    ? graft_context_set(world.hook.call->context, GRAFT_SCOPE_NODE, key, &value)
                    : graft_agent_set(world.handle, arguments[0].to_id(), key, &value));
}

/// agent, event, data
Variant send(World& world, Arguments arguments) {
    Loans loans{world.entities};
    const graft_event event = loans.event(arguments[1], arguments[2]);
    return done(graft_agent_send(world.handle, arguments[0].to_id(), &event));
}

/// agent
Variant status(World& world, Arguments arguments) {
    auto info = sized<graft_agent_info>();
    check(graft_agent_describe(world.handle, arguments[0].to_id(), &info));
    return Variant::whole(info.status);
}

/// agent
Variant states(World& world, Arguments arguments) {
    const char* const* first = nullptr;
    std::size_t count = 0;
    check(graft_agent_states(world.handle, arguments[0].to_id(), &first, &count));
    std::vector<Variant> names(count);
    std::ranges::transform(std::span{first, count}, names.begin(), Variant::text);
    return Variant::array(names);
}

/// agent
Variant running(World& world, Arguments arguments) {
    const graft_node* first = nullptr;
    std::size_t count = 0;
    check(graft_agent_running(world.handle, arguments[0].to_id(), &first, &count));
    std::vector<Variant> types(count);
    std::ranges::transform(std::span{first, count}, types.begin(),
                           [](const graft_node& node) { return Variant::text(node.type); });
    return Variant::array(types);
}

}  // namespace

std::span<const Method> agent_methods() {
    static constexpr auto methods = std::to_array<Method>({{"spawn", spawn},
                                                           {"remove", remove},
                                                           {"reset", reset},
                                                           {"set_tree", set_tree},
                                                           {"drop_tasks", drop_tasks},
                                                           {"drop_conditions", drop_conditions},
                                                           {"set_group", set_group},
                                                           {"set_paused", set_paused},
                                                           {"set_time_scale", set_time_scale},
                                                           {"get_key", get_key},
                                                           {"set_key", set_key},
                                                           {"send", send},
                                                           {"status", status},
                                                           {"states", states},
                                                           {"running", running}});
    return methods;
}

}  // namespace graft::godot
