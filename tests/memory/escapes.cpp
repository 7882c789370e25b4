#include "escapes.hpp"

#include <iostream>
#include <memory>
#include <string>

#include <graft/graft.hpp>

#include "limited_heap.hpp"
#include "support/budget.hpp"
#include "support/memory_files.hpp"

namespace {

// Names and paths are too long for a std::string to hold in place. Values are not, since they are
// std::strings.
constexpr const char* main_path = "a/long/way/down/the_soldier.tree.json";
constexpr const char* main_text = R"json({
  "events": { "SomethingHasHitTheSoldier": { "data": { "how_much_damage_it_did": "int" }, "keep": 1 } },
  "blackboard": { "the_health_of_the_soldier": { "type": "int", "default": 9, "was": ["the_former_name_of_the_health"] },
                  "job": { "type": "tree" }, "name": { "type": "string", "default": "short" } },
  "shared": { "the_alertness_of_the_squad": { "type": "float" } },
  "globals": { "the_hour_of_the_day_here": { "type": "int" } },
  "root": { "type": "StateMachine", "id": "the_life_of_the_soldier", "services": [ { "type": "LookAroundForEnemies", "interval": 0.2 } ],
    "states": [
      { "name": "fighting_with_the_enemy", "was": ["the_former_name_of_the_state"],
        "transitions": [ { "event": "SomethingHasHitTheSoldier", "when": "the_hour_of_the_day_here > 0", "to": "doing_the_job_at_hand" } ],
        "child": { "type": "Repeat", "child": { "type": "RandomSelector", "children": [
          { "type": "Token", "params": { "name": "a_place_at_the_front_line" }, "child": { "type": "StrikeAtTheEnemy", "params": { "force": 2 } } },
          { "type": "Cooldown", "weight": { "expr": "curve(now(), 0, 1, 9, 2)" }, "params": { "name": "the_pause_between_war_cries", "seconds": 1 },
            "child": { "type": "SubTree", "tree": "../the_part_that_is_shared.tree.json" } } ] } } },
      { "name": "doing_the_job_at_hand", "transitions": [ { "after": 0.3, "back": true } ],
        "child": { "type": "SubTree", "tree": { "key": "job" } } } ] } })json";
/// It has a warning, with notes and a fix.
constexpr const char* part_text = R"json({ "root": { "type": "Sequence", "children": [
  { "type": "Emit", "params": { "event": "SomethingIsGoingOnOverHere", "to": "group" } },
  { "type": "WaitEvent", "params": { "event": "SomethingIsGoingOnOverHere" } } ] } })json";

struct Strike {
    struct State {
        int swings = 0;
        void serialize(graft::Archive& archive) { archive.field("swings", swings); }
    };
    graft::Param<int> force;

    static graft::Status tick(State& state) {
        return ++state.swings < 3 ? graft::Status::Running : graft::Status::Success;
    }
};

void play_everything(graft::World<>& world, graft::testing::MemoryFiles& files, graft::Snapshot& snapshot) {
    const graft::TreeId tree =
        *world.load(main_path, {.required_keys = {{"the_health_of_the_soldier", "int"}}});
    for (std::uint64_t entity = 1; entity < 100; ++entity) {
        const graft::AgentId agent =
            world.spawn(tree, graft::EntityId{entity}, {.group = graft::GroupId{entity % 3}});
        world.blackboard(agent).set("job", graft::TreePath{"job.tree.json"});
        world.set_tick_interval(agent, 1 + static_cast<unsigned>(entity % 2));
    }
    const auto play = [&] {
        world.globals().set("the_hour_of_the_day_here", 1);
        world.shared(graft::GroupId{5}).set("the_alertness_of_the_squad", 0.5);
        world.broadcast(tree, "SomethingHasHitTheSoldier", {{"how_much_damage_it_did", 1}});
        world.send(world.agents().back(), "AnEventThatNoTreeListensFor");
        world.blackboard({}).set("a_key_of_an_agent_that_is_gone", 1);
        for (int count = 0; count < 5; ++count) {
            world.tick(0.1);
            world.tick_parallel(0.1, [](std::size_t /*count*/, const auto& job) { job(0); });
        }
    };
    play();
    world.set_time_scale(world.agents().front(), 2);
    world.remove(world.agents().back());
    files.write(main_path, std::string{main_text}.replace(0, 1, "{ "));
    world.reload();
    std::cerr << world.load_save(world.save().bytes()).message();
    world.count_runs(true);
    world.take_snapshot(snapshot);
    play();
    world.restore(snapshot);
    play();
}

}  // namespace

bool keeps_all_in_the_allocator() {
    graft::Registry<> registry;
    registry.action<Strike>("StrikeAtTheEnemy").param("force", &Strike::force);
    registry.service("LookAroundForEnemies", [](graft::Context& context) { context.defer([] {}); });
    const auto files = std::make_shared<graft::testing::MemoryFiles>();
    files->write(main_path, main_text);
    files->write("a/long/way/the_part_that_is_shared.tree.json", part_text);
    files->write("job.tree.json", R"({ "root": { "type": "WaitTime", "params": { "seconds": 1 } } })");
    const auto budget = std::make_shared<graft::testing::Budget>();
    graft::Snapshot snapshot;

    const std::size_t before = blocks_in_use;
    graft::World<> world{registry,
                         {.files = files,
                          .on_log = [](graft::LogLevel /*level*/, std::string_view /*line*/) {},
                          .allocator = budget}};
    play_everything(world, *files, snapshot);
    const std::size_t escaped = blocks_in_use - before;
    std::cout << world.agent_count() << " agents are in " << budget->blocks
              << " blocks of the allocator, and " << escaped << " have escaped\n";
    return world.agent_count() == 98 && !world.load(main_path).diagnostics().empty() && escaped == 0;
}
