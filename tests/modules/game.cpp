// A value type that one shared library registers is the same type in another, and in the program.
#include <iostream>

#include "stance.hpp"

int main() {
    graft::Registry<> registry;
    modules::add_value_types(registry);
    modules::add_rise(registry);
    graft::World world{registry};
    const auto tree = world.load_text("rise.tree.json", R"({
      "blackboard": { "stance": { "type": "stance" }, "secret": { "type": "secret" } },
      "root": { "type": "Rise", "params": { "from": { "key": "stance" }, "to": { "key": "stance" } } } })");
    if (!tree) {
        std::cerr << tree.diagnostics();
        return 1;
    }
    const graft::Blackboard keys = world.blackboard(world.spawn(*tree, graft::EntityId{1}));
    keys.set("stance", modules::Stance{4});
    world.tick(0.1);
    const bool is_confused = modules::can_read_secret(keys);
    std::cout << "height " << modules::height_in(keys) << ", secret " << (is_confused ? "read" : "kept")
              << '\n';
}
