// A save that loads into a new world, and a rollback.
#include <array>
#include <cstddef>
#include <cstdint>
#include <iostream>

#include <graft/graft.hpp>

namespace {

struct Guard {
    graft::EntityId id{};
};

constexpr const char* tree_text = R"json({
  "root": { "type": "WaitTime", "params": { "seconds": { "expr": "random(1, 2)" } } } })json";

}  // namespace

int main() {
    std::array guards{Guard{graft::EntityId{1}}, Guard{graft::EntityId{2}}};
    const auto find_guard = [&](graft::EntityId id) { return &guards.at(static_cast<std::size_t>(id) - 1); };

    graft::World world{graft::Registry<Guard*>{}};
    const auto tree = world.load_text("wait.tree.json", tree_text);
    for (Guard& guard : guards) {
        world.spawn(*tree, &guard);
    }
    world.tick(0.5);
    const std::uint64_t hash = world.state_hash();

    const graft::SaveResult save = world.save([](Guard* guard) { return guard->id; });
    world.tick(0.5);
    const graft::LoadSaveResult loaded = world.load_save(save.bytes(), find_guard);
    if (!loaded) {
        std::cerr << loaded.message() << '\n' << loaded.diagnostics();
        return 1;
    }

    graft::Snapshot snapshot;
    world.take_snapshot(snapshot);
    world.tick(0.5);
    world.restore(snapshot);

    return world.agent_count() == guards.size() && world.state_hash() == hash ? 0 : 1;
}
