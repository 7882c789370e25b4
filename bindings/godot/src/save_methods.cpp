#include <algorithm>
#include <array>
#include <vector>

#include "methods.hpp"

namespace graft::godot {

namespace {

/// Asks a GraftSave for the node that now stands for each saved one.
struct Remapping {
    World& world;
    Variant save;

    graft_load_save_options options() {
        auto made = sized<graft_load_save_options>();
        made.user = this;
        made.remap_entity = [](void* user, graft_entity saved) {
            const Remapping& self = *static_cast<Remapping*>(user);
            return Loans{self.world.entities}
                .value(self.save.call(Name{"node_for"}, Variant::id(saved)))
                .as.entity;
        };
        return made;
    }
};

/// The ids of the objects that a save may name.
Variant nodes(World& world, Arguments /*arguments*/) {
    world.forget_freed_nodes();
    std::vector<Variant> ids(world.entities.size());
    std::ranges::transform(world.entities, ids.begin(), Variant::id);
    return Variant::array(ids);
}

/// agent, or 0 for the world
Variant save(World& world, Arguments arguments) {
    graft_bytes bytes{};
    const graft_agent agent = arguments[0].to_id();
    check(agent != 0 ? graft_agent_save(world.handle, agent, &bytes)
                     : graft_world_save(world.handle, &bytes));
    return Variant::bytes({static_cast<const std::byte*>(bytes.data), bytes.size});
}

/// bytes, a GraftSave. The world must have no agents, and each new one needs attach().
Variant load_world(World& world, Arguments arguments) {
    const std::vector<std::byte> bytes = arguments[0].to_bytes();
    Remapping remapping{world, arguments[1]};
    const graft_load_save_options options = remapping.options();
    const graft_report* report = nullptr;
    check(graft_world_load_save(world.handle, bytes.data(), bytes.size(), &options, &report));
    world.log_diagnostics(*report);
    return Variant::flag(true);
}

/// bytes, a GraftSave, actor. It gives the new agent's handle, for attach().
Variant load_agent(World& world, Arguments arguments) {
    const std::vector<std::byte> bytes = arguments[0].to_bytes();
    Remapping remapping{world, arguments[1]};
    const graft_load_save_options options = remapping.options();
    graft_agent agent = 0;
    const graft_report* report = nullptr;
    check(graft_world_load_agent(world.handle, bytes.data(), bytes.size(), arguments[2].object_id(), &options,
                                 &agent, &report));
    world.log_diagnostics(*report);
    return Variant::id(agent);
}

/// agent, GraftAgent, actor
Variant attach(World& world, Arguments arguments) {
    world.attach(arguments[0].to_id(), arguments[1].object_id(), arguments[2].object_id());
    return Variant::flag(true);
}

}  // namespace

std::span<const Method> save_methods() {
    static constexpr auto methods = std::to_array<Method>({{"nodes", nodes},
                                                           {"save", save},
                                                           {"load_world", load_world},
                                                           {"load_agent", load_agent},
                                                           {"attach", attach}});
    return methods;
}

}  // namespace graft::godot
