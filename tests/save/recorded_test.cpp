// Results recorded once, on which every compiler, build type and platform must agree.
#include <cstdint>
#include <string>
#include <vector>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

TEST_CASE_FIXTURE(Rig, "a save of format 1 loads and goes on") {
    const std::string folder = GRAFT_SOURCE_DIR "/tests/save/format-1/";
    for (const std::string name : {"guard.tree.json", "lap.tree.json"}) {
        files->write(name, std::string{disk_files()->read(folder + name).bytes()});
    }
    const LoadSaveResult loaded = world().load_save(read_save_file(folder + "world.save").bytes());
    REQUIRE(loaded.message() == "");
    CHECK(loaded.interrupted().empty());
    const std::vector<AgentId> agents = world().agents();
    REQUIRE(agents.size() == 4);
    agent = agents[0];
    CHECK(keys().get<std::string>("name") == "Ada");
    CHECK(keys().get<Vec3>("home") == Vec3{1, 0.1, -3});
    CHECK(keys().get<int>("laps") == 2);
    CHECK(world().states(agents[1]) == Lines{"flee"});
    CHECK(world().is_paused(agents[3]));
    world().resume(agents[3]);
    for (const std::string expected : {"-Run Run +Run", "+Walk -Run Act +Walk +Walk Run", "Walk Walk Run",
                                       "-Walk -Walk Walk -Run Act +Walk", "Walk", "+Run +Run -Walk Walk"}) {
        CHECK(tick() == expected);
    }
    CHECK(keys().get<double>("alarm") == 0x1.6fda139e67c1ap+2);
}

TEST_CASE_FIXTURE(Rig, "a save of release 1.0, whose hashes cover notes, loads whole into edited trees") {
    const std::string folder = GRAFT_SOURCE_DIR "/tests/save/format-1/noted/";
    std::string text{disk_files()->read(folder + "mage.tree.json").bytes()};
    const auto change = [&](const std::string& from, const std::string& to) {
        REQUIRE(contains(text, from));
        text.replace(text.find(from), from.size(), to);
    };
    int tuned_default = 0;
    SUBCASE("unchanged") {}
    SUBCASE("with other notes") {
        change("Plucks up courage.", "Waits.");
        change("Listens.", "Waits too.");
        change("Pays once a minute.", "Pays.");
    }
    SUBCASE("with a wait inserted before the running one, and a cooldown before one that is tuned") {
        change(R"("knock" } },)", R"("knock" } }, { "type": "WaitTicks", "params": { "ticks": 50 } },)");
        change(R"({ "type": "Cooldown", "params": { "seconds": 60 })",
               R"({ "type": "Cooldown", "params": { "seconds": 5 }, "child": { "type": "AlwaysFailure" } },
                  { "type": "Cooldown", "params": { "seconds": 70 })");
    }
    SUBCASE("with the running wait wrapped") {
        change(
            R"({ "type": "WaitTicks", "params": { "ticks": 3 }, "comment": "Listens." })",
            R"({ "type": "RunOnce", "child": { "type": "WaitTicks", "params": { "ticks": 3 }, "comment": "Listens." } })");
    }
    SUBCASE("with new defaults") {
        tuned_default = 90;
        for (const std::string old_default : {"5", "2", "1", "1"}) {
            change(R"("default": )" + old_default,
                   R"("default": 9)" + std::string{old_default == "2" ? "2" : "1"});
        }
    }
    files->write("mage.tree.json", text);
    const LoadSaveResult loaded = world().load_save(read_save_file(folder + "world.save").bytes());
    REQUIRE(loaded.message() == "");
    CHECK(loaded.interrupted().size() + loaded.interrupted_builtin_parents().size() == 0);
    CHECK_FALSE(contains(loaded.diagnostics().to_string(), "is lost"));
    agent = world().agents().at(0);
    CHECK(keys().get<int>("tax") == 7);
    CHECK(keys().get<int>("speed") == tuned_default + 2);
    CHECK(keys().get<int>("toll") == tuned_default + 1);
    for (const std::string said : {"knock", "leave"}) {
        tick();
        CHECK(keys().get<std::string>("said") == said);
        CHECK(keys().get<int>("gold") == 15);
    }
}

TEST_CASE_FIXTURE(Rig, "the state hash and the save of a recorded run are the same everywhere") {
    files->write("rest.tree.json", R"json({"blackboard": {"x": {"type": "float"}},
      "root": {"type": "WaitTime", "params": {"seconds": {"expr": "random(0.01, 0.2) + abs(x) / 70"}}}})json");
    start(R"json({
      "blackboard": {"x": {"type": "float", "default": 0.1}, "n": {"type": "int", "default": -3},
                     "word": {"type": "string", "default": "é"},
                     "here": {"type": "vec3", "default": [0.1, 0.2, 0.3]}, "there": {"type": "vec3", "default": [7, -1.5, 1e-3]}},
      "globals": {"sum": {"type": "float"}},
      "root": {"type": "StateMachine",
        "services": [{"type": "Set", "interval": 0.1, "jitter": 0.07,
                      "params": {"key": "sum", "value": {"expr": "sum * 0.9 + x * distance(here, there)"}}}],
        "states": [
          {"name": "roam", "transitions": [{"after": 0.9, "when": "random(0, 1) < 0.3", "to": "rest"}],
           "child": {"type": "Repeat", "child": {"type": "RandomSelector", "params": {"fallback": true, "no_repeat": true},
             "children": [
               {"type": "Set", "params": {"key": "x", "value": {"expr": "x * 0.7 + random(-1, 2) / 3"}}},
               {"type": "Cooldown", "weight": {"expr": "abs(x) + 0.1"}, "params": {"seconds": {"key": "x"}},
                "child": {"type": "Set", "params": {"key": "n", "value": {"expr": "n * 6364136223846793005 + floor(sum)"}}}},
               {"type": "LimitTicks", "params": {"ticks": 3}, "child": {"type": "Run"}}]}}},
          {"name": "rest", "enter": {"type": "Emit", "params": {"event": "Yawn"}},
           "child": {"type": "SubTree", "tree": "rest.tree.json", "params": {"x": {"key": "x"}}},
           "transitions": [{"on": "done", "to": "roam"}]}]}})json",
          {.seed = 1});
    world().set_tick_interval(world().spawn(tree, EntityId{2}, {.seed = 2}), 3);
    for (const std::uint64_t expected : std::vector<std::uint64_t>{
             10482957952838083991U, 13937063769466488508U, 14800616221312405636U, 7499463386655049732U}) {
        CHECK(world().state_hash() == expected);
        for (int count = 0; count < 100; ++count) {
            world().tick(1.0 / 60);
        }
    }
    const std::vector<std::byte> save = world().save().bytes();
    CHECK(detail::name_hash({reinterpret_cast<const char*>(save.data()), save.size()}) ==
          7565236361159593711U);
}

}  // namespace
}  // namespace graft::testing
