#include <array>
#include <string>

#include "methods.hpp"

namespace graft::godot {

namespace {

/// host, types
Variant start(World& world, Arguments arguments) {
    world.start(arguments[0].object_id(), arguments[1].items());
    return Variant::flag(true);
}

/// whether it halts the agents
Variant stop(World& world, Arguments arguments) {
    world.stop(arguments[0].is_true());
    return Variant::flag(true);
}

/// seconds
Variant tick(World& world, Arguments arguments) {
    world.tick(arguments[0].to_real());
    return Variant::flag(true);
}

/// path. It gives 0 if the tree has errors.
Variant load_tree(World& world, Arguments arguments) {
    graft_tree tree = 0;
    const graft_report* report = nullptr;
    const graft_error error =
        graft_world_load(world.handle, arguments[0].to_text().c_str(), nullptr, &tree, &report);
    check(error == GRAFT_BROKEN_TREE ? GRAFT_OK : error);
    world.log_diagnostics(*report);
    return Variant::whole(tree);
}

Variant reload(World& world, Arguments /*arguments*/) {
    return Variant::flag(graft_world_reload(world.handle, nullptr) == GRAFT_OK);
}

Variant nodes_json(World& world, Arguments /*arguments*/) {
    const char* text = nullptr;
    check(graft_world_nodes_json(world.handle, &text));
    return Variant::text(text);
}

/// group, key
Variant get_group_key(World& world, Arguments arguments) {
    graft_value value{};
    check(graft_group_get(world.handle, arguments[0].to_id(), arguments[1].to_text().c_str(), GRAFT_ANY,
                          &value));
    return to_variant(value);
}

/// group, key, value
Variant set_group_key(World& world, Arguments arguments) {
    Loans loans{world.entities};
    const graft_value value = loans.value(arguments[2]);
    return done(graft_group_set(world.handle, arguments[0].to_id(), loans.text(arguments[1]), &value));
}

/// group, event, data
Variant send_to_group(World& world, Arguments arguments) {
    Loans loans{world.entities};
    const graft_event event = loans.event(arguments[1], arguments[2]);
    return done(graft_group_send(world.handle, arguments[0].to_id(), &event));
}

/// the folder that may be edited, or ""
Variant start_debugger(World& world, Arguments arguments) {
    const std::string folder = arguments[0].to_text();
    auto options = sized<graft_debugger_options>();
    options.editable_folder = folder.empty() ? nullptr : folder.c_str();
    options.agent_name = [](void* user, graft_agent handle) {
        World& host = *static_cast<World*>(user);
        const Agent* const agent = host.find(handle);
        host.agent_name = agent != nullptr ? Variant::object(agent->actor)["name"].to_text() : "";
        return host.agent_name.c_str();
    };
    return done(graft_debugger_start(world.handle, &options));
}

/// agent, or 0
Variant debugger_url(World& world, Arguments arguments) {
    const char* url = nullptr;
    check(graft_debugger_url(world.handle, arguments[0].to_id(), &url));
    return Variant::text(url);
}

Variant serve_debugger(World& world, Arguments /*arguments*/) {
    return done(graft_debugger_serve(world.handle));
}

}  // namespace

std::span<const Method> world_methods() {
    static constexpr auto methods = std::to_array<Method>({{"start", start},
                                                           {"stop", stop},
                                                           {"tick", tick},
                                                           {"load_tree", load_tree},
                                                           {"reload", reload},
                                                           {"nodes_json", nodes_json},
                                                           {"get_group_key", get_group_key},
                                                           {"set_group_key", set_group_key},
                                                           {"send_to_group", send_to_group},
                                                           {"start_debugger", start_debugger},
                                                           {"debugger_url", debugger_url},
                                                           {"serve_debugger", serve_debugger}});
    return methods;
}

}  // namespace graft::godot
