// An ECS handle as the entity: callbacks reach components through the scene that they capture.
#include <cstdint>
#include <iostream>
#include <vector>

#include <graft/graft.hpp>

namespace {

struct Handle {
    std::uint32_t index = 0;
    std::uint32_t version = 0;
};

struct Scene {
    std::vector<int> health;
    std::vector<std::uint32_t> versions;
    graft::World<Handle>* world = nullptr;

    Handle create(int points) {
        health.push_back(points);
        versions.push_back(0);
        return {static_cast<std::uint32_t>(health.size() - 1), 0};
    }
    void destroy(Handle entity) { ++versions[entity.index]; }
    [[nodiscard]] bool is_alive(Handle entity) const { return versions[entity.index] == entity.version; }
};

/// Gives way to a weaker one, as a slime does.
struct Split {
    Scene* scene;

    void tick(graft::Context& context) const {
        graft::World<Handle>& world = *scene->world;
        world.spawn(world.tree(context.agent()), scene->create(1));
        world.remove(context.agent());
    }
};

constexpr const char* tree_text = R"({ "root": { "type": "Selector", "children": [
  { "type": "Bleed" }, { "type": "Split" } ] } })";

}  // namespace

int main() {
    Scene scene;
    graft::Registry<Handle> registry;
    registry.action("Bleed", [&scene](Handle entity) { return --scene.health[entity.index] > 0; });
    registry.action<Split>("Split", {&scene});

    graft::World world{registry};
    scene.world = &world;
    world.on_removed([&scene](graft::AgentId /*agent*/, Handle entity) { scene.destroy(entity); });

    const auto tree = world.load_text("wounded.tree.json", tree_text);
    std::cerr << tree.diagnostics();
    const Handle weak = scene.create(2);
    const Handle strong = scene.create(10);
    world.spawn(*tree, weak);
    world.spawn(*tree, strong);
    for (int frame = 0; frame < 3; ++frame) {
        world.tick(1.0 / 60);
    }

    return !scene.is_alive(weak) && scene.health[strong.index] == 7 && scene.health.size() == 4 &&
                   world.agent_count() == 2
               ? 0
               : 1;
}
