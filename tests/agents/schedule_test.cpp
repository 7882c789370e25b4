// When an agent is ticked: sleep, pauses and tick intervals.
#include <algorithm>
#include <cstdint>
#include <map>
#include <random>
#include <utility>

#include "support/rig.hpp"
#include "world/core/world_core.hpp"

namespace graft::testing {

namespace {

bool is_asleep(Rig& rig) {
    WorldBase& world = rig.world();
    const detail::Agent agent = detail::Access::core(world).population().agents.find(rig.agent);
    return !agent.is_awake();
}

/// Ticks of one second, each trace ending in a bar.
std::string seconds_of(Rig& rig, int count) {
    std::string traces;
    for (int tick = 0; tick < count; ++tick) {
        traces += rig.tick(1) + '|';
    }
    return traces;
}

std::string wait_then_run(int seconds) {
    return tree_of(R"({"type": "MemSequence", "children": [{"type": "WaitTime", "params": {"seconds": )" +
                   std::to_string(seconds) + R"(}}, {"type": "Run"}]})");
}

constexpr const char* idle_machine = R"({
    "blackboard": {"hurt": {"type": "bool"}}, "globals": {"alarm": {"type": "bool"}},
    "root": {"type": "StateMachine", "states": [
        {"name": "idle", "transitions": [{"after": 6, "to": "busy"}, {"when": "hurt || alarm", "to": "busy"},
                                         {"event": "Hit", "to": "busy"}]},
        {"name": "busy", "child": {"type": "Run"}}]}})";

void add_nap(Rig& rig) {
    rig.registry
        .action(
            "Nap",
            [&rig](Context& context, double seconds) {
                rig.note("Nap");
                return seconds > 0 ? context.sleep_for(seconds) : context.sleep();
            },
            param<double>("seconds", {.optional = true}))
        .on_halt([&rig] { rig.note("-Nap"); });
}

/// The log of a crowd whose agents write a global, and poke, pause, slow down and remove each other.
Lines crowd_log(std::uint64_t size, int ticks, bool kept_awake) {
    Rig rig;
    std::vector<AgentId> crowd;
    rig.registry.action("Meddle", [&](Context& context) {
        World<>& world = rig.world();
        const AgentId other =
            crowd[static_cast<std::size_t>(context.random() * static_cast<double>(crowd.size()))];
        const double choice = context.random();
        context.log(std::to_string(context.now()) + ' ' + std::to_string(context.dt()));
        if (choice < 0.4) {
            context.send(other, "Poke");
        } else if (choice < 0.5) {
            world.blackboard(other).set("hurt", true);
        } else if (choice < 0.6) {
            world.globals().set("level", context.random());
        } else if (choice < 0.65) {
            world.set_tick_interval(other, 3);
        } else if (choice < 0.7) {
            world.pause(other);
        } else if (choice < 0.95) {
            world.resume(other);
        } else {
            world.remove(other);
        }
    });
    rig.start(R"json({"globals": {"level": {"type": "float"}},
        "blackboard": {"hurt": {"type": "bool"}, "nerve": {"type": "float", "default": 1}},
        "root": {"type": "StateMachine", "states": [
            {"name": "idle", "enter": {"type": "Set", "params": {"key": "nerve", "value": {"expr": "random(0, 8)"}}},
             "child": {"type": "WaitTime", "params": {"seconds": {"expr": "random(0, 40)"}}},
             "transitions": [{"event": "Poke", "to": "busy"}, {"on": "done", "to": "busy"},
                             {"when": "hurt || level > nerve", "to": "busy"}]},
            {"name": "busy", "child": {"type": "Meddle"}, "transitions": [{"after": 3, "to": "idle"}],
             "exit": {"type": "Set", "params": {"key": "hurt", "value": false}}}]}})json");
    for (std::uint64_t seed = 1; seed < size; ++seed) {
        crowd.push_back(rig.world().spawn(rig.tree, {}, {seed}));
    }
    for (int tick = 0; tick < ticks; ++tick) {
        for (const AgentId agent : kept_awake ? rig.world().agents() : std::vector<AgentId>{}) {
            rig.world().wake(agent);
        }
        rig.tick(1);
    }
    return rig.log;
}

}  // namespace

TEST_CASE("a crowd that sleeps does just what one that is kept awake does") {
    // The larger crowd's few waking agents take several lists to go through.
    for (const auto& [size, ticks] : {std::pair{500U, 60}, std::pair{6000U, 6}}) {
        const Lines expected = crowd_log(size, ticks, true);
        CHECK(expected.size() > 1000);
        CHECK(crowd_log(size, ticks, false) == expected);
    }
}

TEST_CASE("an event to a later agent shows on the same tick, whether or not that one sleeps") {
    for (const bool sleeps : {false, true}) {
        Rig rig;
        rig.registry.action("Hit", [&](Context& context) {
            if (context.now() == 3) {
                context.send(rig.agent, "Hit");
            }
        });
        rig.world().spawn(*rig.world().load_text("hitter", tree_of(R"({"type": "Hit"})")), {});
        rig.start(idle_machine);
        seconds_of(rig, 2);
        if (!sleeps) {
            rig.world().wake(rig.agent);
        }
        CHECK(is_asleep(rig) == sleeps);
        CHECK(rig.tick(1) == "+Run");
    }
}

TEST_CASE("an agent in a wait sleeps until it is over") {
    Rig rig;
    rig.start(wait_then_run(4));
    CHECK(seconds_of(rig, 1) == "|");
    CHECK(is_asleep(rig));
    SUBCASE("on time") {
        CHECK(seconds_of(rig, 4) == "|||+Run|");
    }
    SUBCASE("or a reload shortens it") {
        rig.edit(wait_then_run(2));
        CHECK(seconds_of(rig, 2) == "|+Run|");
    }
    SUBCASE("not counting a pause") {
        rig.world().pause(rig.agent);
        CHECK(seconds_of(rig, 5) == "|||||");
        rig.world().resume(rig.agent);
        CHECK(seconds_of(rig, 1) == "|");
        CHECK(is_asleep(rig));
        CHECK(seconds_of(rig, 3) == "||+Run|");
    }
    SUBCASE("in game time, whatever its interval") {
        rig.world().set_tick_interval(rig.agent, 3);
        CHECK(seconds_of(rig, 5) == "||||+Run|");
    }
    CHECK_FALSE(is_asleep(rig));
}

TEST_CASE("an agent sleeps between its services") {
    Rig rig;
    rig.registry.service("Scan", [&] { rig.note("Scan"); });
    rig.start(tree_of(R"({"type": "AlwaysRunning", "services": [{"type": "Scan", "interval": 4}]})"));
    CHECK(seconds_of(rig, 2) == "Scan||");
    CHECK(is_asleep(rig));
    CHECK(seconds_of(rig, 7) == "||Scan||||Scan|");
}

TEST_CASE("an idle machine sleeps until a transition can hold") {
    Rig rig;
    rig.start(idle_machine);
    CHECK(seconds_of(rig, 2) == "||");
    REQUIRE(is_asleep(rig));
    SUBCASE("by time") {
        CHECK(seconds_of(rig, 4) == "||||");
    }
    SUBCASE("by a write") {
        rig.keys().set("hurt", true);
    }
    SUBCASE("by a write to a global") {
        rig.world().globals().set("alarm", true);
    }
    SUBCASE("by an event") {
        rig.world().broadcast(rig.tree, "Hit");
    }
    SUBCASE("by an event that waited through a pause") {
        rig.world().pause(rig.agent);
        rig.world().send(rig.agent, "Hit");
        CHECK(seconds_of(rig, 2) == "||");
        rig.world().resume(rig.agent);
    }
    CHECK(rig.tick(1) == "+Run");
}

TEST_CASE("a global's sleepers see an agent's write on this tick if they come later, else on the next") {
    for (const int each_side : {1, 100}) {
        CAPTURE(each_side);
        Rig rig;
        World<>& world = rig.world();
        const TreeId sleeper = *world.load_text("sleeper", idle_machine);
        const TreeId writer = *world.load_text("writer", R"({"globals": {"alarm": {"type": "bool"}},
            "root": {"type": "MemSequence", "children": [{"type": "WaitTicks", "params": {"ticks": 3}},
                {"type": "Set", "params": {"key": "alarm", "value": true}}]}})");
        for (int index = -each_side; index <= each_side; ++index) {
            rig.agent = world.spawn(index == 0 ? writer : sleeper, {});
        }
        const auto busy_after_tick = [&] {
            rig.tick(1);
            return std::ranges::count_if(world.agents(),
                                         [&](AgentId agent) { return world.states(agent) == Lines{"busy"}; });
        };
        seconds_of(rig, 2);
        REQUIRE(is_asleep(rig));
        CHECK(busy_after_tick() == each_side);
        CHECK(world.states(rig.agent) == Lines{"busy"});
        CHECK(busy_after_tick() == 2 * each_side);
    }
}

TEST_CASE("a sleeping action is ticked again at its time, or when woken, and by nothing else") {
    Rig rig;
    add_nap(rig);
    SUBCASE("for a time") {
        rig.start(tree_of(R"({"type": "Nap", "params": {"seconds": 3}})"));
        CHECK(seconds_of(rig, 5) == "Nap|||Nap||");
        CHECK(is_asleep(rig));
        rig.world().wake(rig.agent);
        CHECK(seconds_of(rig, 2) == "|Nap|");
    }
    SUBCASE("until woken") {
        rig.start(tree_of(R"({"type": "Nap"})"));
        CHECK(rig.tick() == "Nap");
        rig.world().send(rig.agent, "Noise");
        rig.edit(tree_of(R"({"type": "Nap"})", R"("k": {"type": "int"})"));
        CHECK(seconds_of(rig, 2) == "||");
        CHECK(is_asleep(rig));
        rig.world().wake(rig.agent);
        CHECK(seconds_of(rig, 2) == "Nap||");
    }
    rig.world().remove(rig.agent);
    CHECK(rig.take_trace() == "-Nap");
}

TEST_CASE("a sleeping action stays asleep beside a polling one, and under a guard that can halt it") {
    Rig rig;
    add_nap(rig);
    rig.start(tree_of(R"({"type": "Selector", "children": [{"type": "Check", "params": {"expr": "stop"}},
        {"type": "Parallel", "children": [{"type": "Nap", "params": {"seconds": 3}}, {"type": "Run"}]}]})",
                      R"("stop": {"type": "bool"})"));
    CHECK(seconds_of(rig, 4) == "Nap +Run|Run|Run|Nap Run|");
    rig.keys().set("stop", true);
    CHECK(rig.tick() == "-Nap -Run");
}

TEST_CASE("agents with one interval are spread evenly over its ticks") {
    Rig rig;
    std::map<AgentId, int> turns;
    int this_tick = 0;
    rig.registry.action("Count", [&](Context& context) {
        ++turns[context.agent()];
        ++this_tick;
    });
    World<>& world = rig.world();
    const TreeId tree = *rig.load(tree_of(R"({"type": "Count"})"));
    for (int index = 0; index < 200; ++index) {
        world.set_tick_interval(world.spawn(tree, {}), 4);
    }
    for (int tick = 0; tick < 8; ++tick) {
        rig.tick();
        CHECK(std::exchange(this_tick, 0) == 50);
    }
    CHECK(std::ranges::count_if(turns, [](const auto& entry) { return entry.second == 2; }) == 200);
    CHECK(world.set_tick_interval(world.agents()[0], 0).error() == Error::BadValue);
    CHECK(world.set_tick_interval(world.agents()[0], 257).error() == Error::BadValue);
}

TEST_CASE("a crowd whose interval changes is spread evenly again") {
    Rig rig;
    int this_tick = 0;
    rig.registry.action("Count", [&] { ++this_tick; });
    World<>& world = rig.world();
    rig.start(tree_of(R"({"type": "Count"})"));
    while (world.agent_count() < 120) {
        world.spawn(rig.tree, {});
    }
    for (const unsigned interval : {2U, 8U, 3U}) {
        for (const AgentId agent : world.agents()) {
            world.set_tick_interval(agent, 5);
            world.set_tick_interval(agent, interval);
        }
        for (unsigned tick = 0; tick < interval; ++tick) {
            rig.tick();
            CHECK(std::exchange(this_tick, 0) == static_cast<int>(120 / interval));
        }
    }
}

TEST_CASE("an agent whose interval keeps changing still gets its turns") {
    std::minstd_rand random{1};
    for (const unsigned longest : {2U, 3U, 4U, 9U}) {
        Rig rig;
        std::map<AgentId, unsigned> waits;
        rig.registry.action("Turn", [&](Context& context) { waits[context.agent()] = 0; });
        World<>& world = rig.world();
        rig.start(tree_of(R"({"type": "Turn"})"));
        while (world.agent_count() < 7) {
            world.spawn(rig.tree, {});
        }
        unsigned longest_wait = 0;
        for (int tick = 0; tick < 300; ++tick) {
            for (const AgentId agent : world.agents()) {
                world.set_tick_interval(agent, 1 + static_cast<unsigned>(random() % longest));
                world.set_tick_interval(agent, tick % 2 == 0 ? longest : 2);
                longest_wait = std::max(longest_wait, ++waits[agent]);
            }
            rig.tick(0);
        }
        CHECK(longest_wait <= longest);
    }
}

TEST_CASE("an agent's dt adds up to its clock through spawns, interval changes and pauses") {
    Rig rig;
    std::map<AgentId, double> covered;
    std::map<AgentId, double> unpaused;
    int wrong_turns = 0;
    int turns = 0;
    rig.registry.action("Add", [&](Context& context) {
        covered[context.agent()] += context.dt();
        wrong_turns +=
            covered[context.agent()] == context.now() && context.now() == unpaused[context.agent()] ? 0 : 1;
        ++turns;
    });
    World<>& world = rig.world();
    const TreeId tree = *rig.load(tree_of(R"({"type": "Add"})"));
    std::minstd_rand random{1};
    for (int tick = 0; tick < 2000; ++tick) {
        if (world.agent_count() < 4) {
            const AgentId spawned = world.spawn(tree, {});
            covered[spawned] = unpaused[spawned] = world.now();
        }
        const AgentId agent = world.agents()[random() % world.agent_count()];
        if (const auto choice = random() % 20; choice < 5) {
            world.set_tick_interval(agent, static_cast<unsigned>(choice) + 1);
        } else if (choice < 7) {
            world.pause(agent);
        } else if (choice < 12) {
            world.resume(agent);
        } else if (choice == 12) {
            world.remove(agent);
        }
        const double dt = 0.25 * static_cast<double>(random() % 4);
        for (const AgentId each : world.agents()) {
            unpaused[each] += world.is_paused(each) ? 0 : dt;
        }
        world.tick(dt);
    }
    CHECK(turns > 1000);
    CHECK(wrong_turns == 0);
}

}  // namespace graft::testing
