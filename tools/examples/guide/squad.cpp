// Groups, events with data, a tree in a key, dead entities and run counts.
#include <iostream>

#include <graft/graft.hpp>

namespace {

struct Soldier {
    graft::EntityId id;
    int health = 10;
    bool has_opened_door = false;
};

constexpr const char* soldier_tree = R"({
  "events": { "Hit": { "data": { "amount": "int", "from": "entity" } } },
  "shared": { "alert": { "type": "bool" } },
  "blackboard": { "foe": { "type": "entity" }, "use": { "type": "tree" } },
  "root": { "type": "Selector", "children": [
    { "type": "MemSequence", "children": [
      { "type": "HasEvent", "params": { "event": "Hit" } },
      { "type": "Bleed" },
      { "type": "TakeEvent", "params": { "event": "Hit", "from": { "key": "foe" } } } ] },
    { "type": "SubTree", "tree": { "key": "use" } },
    { "type": "Check", "params": { "expr": "alert" } },
    { "type": "Log", "params": { "message": "All is quiet." } } ] } })";

graft::Registry<Soldier*> soldier_nodes() {
    graft::Registry<Soldier*> registry;
    registry.action("Bleed", [](Soldier* soldier, graft::Context& context) {
        soldier->health -= context.event_field<int>("Hit", "amount").value_or(0);
    });
    registry.action("OpenDoor", [](Soldier* soldier) { soldier->has_opened_door = true; });
    return registry;
}

}  // namespace

int main() {
    const graft::EntityId player{99};
    Soldier first{graft::EntityId{1}};
    Soldier second{graft::EntityId{2}};
    graft::World world{soldier_nodes()};
    world.set_entity_ids([](Soldier* soldier) { return soldier->id; });
    world.count_runs(true);
    const auto tree = world.load_text("soldier.tree.json", soldier_tree);
    if (!tree || !world.load_text("door.tree.json", R"({ "root": { "type": "OpenDoor" } })")) {
        return 1;
    }

    const graft::GroupId squad{1};
    const graft::AgentId scout = world.spawn(*tree, &first, {.group = squad});
    const graft::AgentId recruit = world.spawn(*tree, &second);
    world.set_group(recruit, squad);
    world.shared(squad).set("alert", true);

    world.send(scout, "Hit", {{"amount", 3}, {"from", player}});
    world.tick(0.1);
    const bool knew_foe = world.blackboard(scout).get<graft::EntityId>("foe") == player;
    world.forget_entity(player);
    const bool forgot_foe = world.blackboard(scout).get<graft::EntityId>("foe") == graft::EntityId::None;

    world.blackboard(scout).set("use", graft::TreePath{"door.tree.json"});
    world.tick(0.1);

    for (const graft::NodeRuns& runs : world.run_counts()) {
        if (runs.count() == 0) {
            std::cout << runs.node().type() << " at line " << runs.node().location().line << " never ran\n";
        }
    }
    return first.health == 7 && knew_foe && forgot_foe && first.has_opened_door && !second.has_opened_door
               ? 0
               : 1;
}
