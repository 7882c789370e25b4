// Tests what a world allocates. It is a program of its own because it replaces operator new.
#include <iostream>

#include <graft/graft.hpp>

#include "base/exceptions.hpp"
#include "escapes.hpp"
#include "limited_heap.hpp"

namespace {

constexpr const char* tree_text = R"({
  "blackboard": { "motto": { "type": "string", "default": "long enough to live on the heap" } },
  "globals": { "home": { "type": "vec3" } },
  "root": { "type": "Cooldown", "params": { "seconds": 1 }, "child": { "type": "WaitTime", "params": { "seconds": 9 } } } })";

/// Makes every allocation from the nth on fail, for each n.
bool refuses_a_save_without_memory() {
    graft::World<> world{graft::Registry<>{}};
    const graft::TreeId tree = *world.load_text("wait.tree.json", tree_text);
    for (std::uint64_t entity = 1; entity < 20; ++entity) {
        world.spawn(tree, graft::EntityId{entity});
    }
    world.tick(0.1);
    const graft::SaveResult whole = world.save();

    for (std::size_t allowed = 0;; ++allowed) {
        allocations_left = allowed;
        const graft::SaveResult save = world.save();
        allocations_left = unlimited;
        if (save.error() != graft::Error::OutOfMemory) {
            std::cout << "refused " << allowed << " times, and then: " << save.message() << '\n';
            return allowed > 0 && whole && save.bytes() == whole.bytes();
        }
    }
}

bool plays_a_squad_without_allocating() {
    graft::Registry<> registry;
    double damage = 0;
    registry.action("Count", [&](graft::Context& context) {
        damage += context.event_field<double>("Hit", "amount").value_or(0);
    });
    graft::World<> world{registry};
    const graft::TreeId tree = *world.load_text("squad.tree.json", R"json({
      "events": { "Hit": { "data": { "amount": "int", "from": "entity", "at": "vec3" } }, "Help": { "data": { "at": "vec3" }, "keep": 0.2 } },
      "shared": { "threat": { "type": "vec3" } },
      "root": { "type": "StateMachine", "states": [ { "name": "fight",
        "transitions": [ { "event": "Hit", "do": { "type": "Emit", "params": { "event": "Help", "to": "group", "at": { "expr": "Hit.at" } } } } ],
        "child": { "type": "Repeat", "child": { "type": "Parallel", "children": [
          { "type": "Count" },
          { "type": "Token", "params": { "name": "answer" }, "child": { "type": "Cooldown", "params": { "name": "cry", "seconds": 0.3 },
            "child": { "type": "WaitEvent", "params": { "event": "Help", "at": { "key": "threat" } } } } } ] } } } ] } })json");
    for (std::uint64_t entity = 1; entity < 5; ++entity) {
        world.spawn(tree, graft::EntityId{entity}, {.group = graft::GroupId{1}});
    }
    const graft::AgentId victim = world.agents().front();
    const auto play = [&] {
        for (int tick = 0; tick < 50; ++tick) {
            world.send(victim, "Hit",
                       {{"amount", 2}, {"from", graft::EntityId{9}}, {"at", graft::Vec3{1, 2, 3}}});
            world.send_to_group(graft::GroupId{1}, "Hit", {{"amount", 1}});
            world.tick(0.1);
        }
    };
    play();  // The mailboxes grow to their size.
    const std::size_t before = allocations_left;
    play();
    const std::size_t allocations = before - allocations_left;
    std::cout << "the squad took " << damage << " damage, with " << allocations << " allocations\n";
    return damage > 0 && allocations == 0;
}

}  // namespace

int main() {
    const bool can_refuse = !graft::detail::catches_exceptions() || refuses_a_save_without_memory();
    return can_refuse && plays_a_squad_without_allocating() && keeps_all_in_the_allocator() ? 0 : 1;
}
