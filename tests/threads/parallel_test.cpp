#include <atomic>
#include <cstdint>
#include <stdexcept>
#include <thread>

#include "support/exceptions.hpp"
#include "support/rig.hpp"

namespace graft::testing {

namespace {

using Job = std::function<void(std::size_t)>;

JobRunner on_threads(std::size_t thread_count) {
    return [thread_count](std::size_t count, const Job& job) {
        std::vector<std::thread> threads;
        threads.reserve(thread_count);
        for (std::size_t first = 0; first < thread_count; ++first) {
            threads.emplace_back([&, first] {
                for (std::size_t index = first; index < count; index += thread_count) {
                    job(index);
                }
            });
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
    };
}

struct History {
    std::vector<std::uint64_t> hashes;
    Lines log;
};

/// A crowd that writes globals, sends events, sleeps, removes and spawns.
History crowd_history(const JobRunner& runner) {
    Rig rig;
    std::vector<AgentId> crowd;
    rig.registry.action("Meddle", [&](Context& context) {
        World<>& world = rig.world();
        const AgentId other =
            crowd[static_cast<std::size_t>(context.random() * static_cast<double>(crowd.size()))];
        const double choice = context.random();
        if (choice < 0.5) {
            context.send(other, "Poke");
        } else if (choice < 0.6) {
            world.globals().set("name", "a name that does not fit in place " + std::to_string(other.bits()));
        } else if (choice < 0.63) {
            world.remove(other);
        } else if (choice < 0.66) {
            world.set_tick_interval(other, 3);
        } else if (choice < 0.7) {
            context.defer([&, seed = other.bits()] { crowd.push_back(world.spawn(rig.tree, {}, {seed})); });
        }
    });
    rig.start(R"json({"globals": {"level": {"type": "float"}, "name": {"type": "string"}},
        "root": {"type": "StateMachine", "states": [
            {"name": "idle", "child": {"type": "WaitTime", "params": {"seconds": {"expr": "random(0, 4)"}}},
             "transitions": [{"event": "Poke", "to": "poked"}, {"on": "done", "to": "busy"},
                             {"when": "level > 0.9", "to": "busy"}]},
            {"name": "poked", "enter": {"type": "Log", "params": {"message": {"key": "name"}}},
             "transitions": [{"after": 1, "to": "idle"}]},
            {"name": "busy", "child": {"type": "Meddle"}, "transitions": [{"on": "done", "to": "idle"}],
             "exit": {"type": "Set", "params": {"key": "level", "value": {"expr": "random(0, 1)"}}}}]}})json");
    for (std::uint64_t seed = 1; seed < 600; ++seed) {
        crowd.push_back(rig.world().spawn(rig.tree, {}, {seed}));
    }
    History history;
    for (int tick = 0; tick < 16; ++tick) {
        rig.world().tick_parallel(1, runner);
        history.hashes.push_back(rig.world().state_hash());
    }
    CHECK(crowd.size() > 620);
    CHECK(rig.world().agent_count() < crowd.size() - 20);
    history.log = rig.log;
    return history;
}

}  // namespace

TEST_CASE("parallel ticks give one state and one log, however the jobs are run") {
    const History expected = crowd_history(on_threads(1));
    CHECK(expected.hashes.front() != expected.hashes.back());
    CHECK(expected.log.size() > 100);
    const JobRunner in_reverse = [](std::size_t count, const Job& job) {
        while (count > 0) {
            job(--count);
        }
    };
    const JobRunner careless = [](std::size_t count, const Job& job) {
        for (const std::size_t index : {std::size_t{3}, std::size_t{3}, count}) {
            job(index);
        }
    };
    for (const JobRunner& runner : {on_threads(2), on_threads(3), on_threads(8), in_reverse, careless}) {
        const History history = crowd_history(runner);
        CHECK(history.hashes == expected.hashes);
        CHECK(history.log == expected.log);
    }
}

namespace {

/// Squads that lie across the pages' borders, with shared keys, places, pauses and events with data.
std::vector<std::uint64_t> squads_history(const JobRunner& runner) {
    Rig rig;
    rig.files->write("rest", tree_of(R"({"type": "WaitTicks", "params": {"ticks": 2}})"));
    rig.start(R"json({"events": {"Help": {"data": {"at": "float", "word": "string"}}},
      "shared": {"fear": {"type": "float"}, "order": {"type": "tree"}}, "blackboard": {"foe": {"type": "entity"}},
      "root": {"type": "MemSelector", "children": [
        {"type": "Token", "params": {"name": "attack", "count": 2}, "child": {"type": "MemSequence", "abort": "both", "children": [
          {"type": "Check", "params": {"expr": "fear < 0.7"}},
          {"type": "WaitTime", "params": {"seconds": {"expr": "random(0, 3)"}}},
          {"type": "Emit", "params": {"event": "Help", "to": {"key": "foe"}, "at": {"expr": "random(0, 1)"}}}]}},
        {"type": "Cooldown", "params": {"name": "cry", "seconds": 2}, "child": {"type": "MemSequence", "children": [
          {"type": "Emit", "params": {"event": "Help", "to": "group", "at": {"expr": "random(0, 1)"}, "word": "help"}},
          {"type": "Set", "params": {"key": "order", "value": "rest"}},
          {"type": "SubTree", "tree": {"key": "order"}}]}},
        {"type": "WaitEvent", "params": {"event": "Help", "at": {"key": "fear"}}}]}})json");
    for (std::uint64_t index = 1; index < 600; ++index) {
        const AgentId agent =
            rig.world().spawn(rig.tree, EntityId{index + 1}, {.seed = index, .group = GroupId{index / 6}});
        rig.world().blackboard(agent).set("foe", EntityId{1 + (index * 7 % 600)});
    }
    std::vector<std::uint64_t> hashes;
    for (std::size_t tick = 0; tick < 16; ++tick) {
        rig.world().set_group(rig.world().agents()[tick * 9], GroupId{tick * 3});
        rig.world().tick_parallel(1, runner);
        hashes.push_back(rig.world().state_hash());
    }
    return hashes;
}

}  // namespace

TEST_CASE("groups give one result for any number of threads") {
    const std::vector<std::uint64_t> expected = squads_history(on_threads(1));
    for (const std::size_t threads : {2U, 3U, 8U}) {
        CHECK(squads_history(on_threads(threads)) == expected);
    }
}

TEST_CASE("in a parallel tick, a callback may use its own group but no other") {
    Rig rig;
    rig.registry.action("Try", [&] {
        CHECK(static_cast<bool>(rig.world().shared(GroupId{1}).set("n", 1)));
        CHECK(rig.world().shared(GroupId{2}).set("n", 1).error() == Error::Busy);
    });
    rig.start(R"({"shared": {"n": {"type": "int"}}, "root": {"type": "Try"}})", {.group = GroupId{1}});
    rig.world().tick_parallel(1, on_threads(2));
    CHECK(rig.keys().get<int>("n") == 1);
}

TEST_CASE("in a parallel tick, writes to globals and events to others apply afterwards, in agent order") {
    Rig rig;
    std::atomic<int> early_sightings = 0;
    std::atomic<std::size_t> heard = 0;
    rig.registry.action("Write", [&](EntityId entity, Context& context) {
        early_sightings += context.blackboard().get<EntityId>("last") == EntityId::None ? 0 : 1;
        heard += context.events().size();
        context.blackboard().set("last", entity);
        context.send(rig.agent, "Hello");
    });
    const TreeId tree = *rig.load(R"({"globals": {"last": {"type": "entity"}}, "root": {"type": "Write"}})");
    for (std::uint64_t id = 1; id <= 200; ++id) {
        rig.agent = rig.world().spawn(tree, EntityId{id});
    }
    rig.world().tick_parallel(1, on_threads(3));
    CHECK(early_sightings == 0);
    CHECK(heard == 0);
    CHECK(rig.world().globals().get<EntityId>("last") == EntityId{200});
    rig.world().tick_parallel(1, on_threads(3));
    CHECK(heard == 200);
}

TEST_CASE("a parallel tick refuses spawns, loads, ticks and looks into other agents") {
    Rig rig;
    AgentId other;
    rig.registry.action("Try", [&](Context& context) {
        World<>& world = rig.world();
        CHECK(static_cast<bool>(world.blackboard(context.agent()).set("n", 1)));
        CHECK(world.blackboard(other).set("n", 1).error() == Error::Busy);
        CHECK_FALSE(static_cast<bool>(world.spawn(rig.tree, {})));
        CHECK(world.tick(1).error() == Error::Busy);
        CHECK(world.running_actions(other).empty());
        CHECK_FALSE(static_cast<bool>(world.load("main.tree.json")));
        CHECK_FALSE(static_cast<bool>(world.load_text("new", tree_of(R"({"type": "Act"})"))));
    });
    other = rig.world().spawn(
        *rig.world().load_text("other", tree_of(R"({"type": "Run"})", R"("n": {"type": "int"})")), {});
    rig.start(tree_of(R"({"type": "Try"})", R"("n": {"type": "int"})"));
    rig.world().tick_parallel(1, on_threads(2));
    CHECK(rig.keys().get<int>("n") == 1);
    CHECK(rig.world().blackboard(other).get<int>("n") == 0);
    REQUIRE(rig.log.size() == 4);
    CHECK(contains(rig.log[1], "Context::defer"));
}

TEST_CASE("a runner that throws is logged, and every agent still gets its one tick" * needs_exceptions()) {
    Rig rig;
    std::size_t ticks = 0;
    rig.registry.action("Count", [&] { ++ticks; });
    rig.start(tree_of(R"({"type": "Count"})"));
    while (rig.world().agent_count() < 200) {
        rig.world().spawn(rig.tree, {});
    }
    rig.world().tick_parallel(1, [](std::size_t /*count*/, const Job& job) {
        job(1);
        throw std::runtime_error{"out of fibers"};
    });
    CHECK(ticks == 200);
    CHECK(rig.log == Lines{"the job runner threw: out of fibers"});
    rig.world().tick_parallel(1, {});
    CHECK(ticks == 400);
}

}  // namespace graft::testing
