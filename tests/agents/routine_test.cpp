// What a tick leaves out, and what is given back, in a large world.
#include <doctest/doctest.h>

#include "game/game_trees.hpp"
#include "world/core/world_core.hpp"

namespace graft::testing::terse {

namespace {

const detail::Population& population_of(Rig& rig) {
    WorldBase& world = rig.world();
    return detail::Access::core(world).population();
}

struct Counts {
    int* ticks = nullptr;

    Status tick(Child child) const {
        ++*ticks;
        return child.tick();
    }
};

/// It has a quiet decorator, Counts, whose ticks show which ticks were whole.
struct CountingRig : Rig {
    CountingRig() { registry.decorator<Counts>("Counts", {&whole_ticks}).traits({.lets_agent_sleep = true}); }

    int whole_ticks = 0;
};

TEST_CASE_FIXTURE(CountingRig,
                  "a steady tree has only the game's leaves called, until something that it read changes") {
    const std::string guarded = list("MemSequence", {holds("n < 5"), terse::sees, run}, R"("abort": "self")");
    start(tree_of(around("Counts", list("MemSelector", {guarded, walk})),
                  R"("n": {"type": "int"}, "unread": {"type": "int"})"));
    sees = true;
    keys().set("n", 1);
    tick();
    const std::string steady = tick();
    keys().set("unread", 1);
    keys().set("n", 1);
    CHECK(tick() == steady);
    CHECK(whole_ticks == 2);

    SUBCASE("a key") {
        keys().set("n", 5);
    }
    SUBCASE("a condition's result") {
        sees = false;
    }
    CHECK(tick().ends_with("-Run +Walk"));
    CHECK(whole_ticks == 3);
}

TEST_CASE_FIXTURE(CountingRig,
                  "a service whose output stays the same wakes no more of a sleeper than itself") {
    int range = 9;
    registry.service(
        "Measure",
        [&](int& out) {
            out = range;
            note("@");
        },
        output<int>("out"));
    start(
        tree_of(with(around("Counts", list("MemSequence", {holds("n > 2"), forever}, R"("abort": "self")")),
                     R"("services": [{"type": "Measure", "interval": 1, "params": {"out": {"key": "n"}}}])"),
                R"("n": {"type": "int"})"));
    tick(0.5);
    tick(0.5);
    CHECK(tick(0.5) == "@");
    CHECK_FALSE(population_of(*this).agents.find(agent).is_awake());
    CHECK(whole_ticks == 2);
    range = 1;
    tick(1);
    CHECK(status() == Status::Failure);
}

TEST_CASE_FIXTURE(CountingRig, "a sleeper wakes for a global that it read, and for no other") {
    start(file_of(around("Counts", list("MemSequence", {holds("!alarm"), forever}, R"("abort": "self")")), "",
                  R"("globals": {"alarm": {"type": "bool"}, "hour": {"type": "int"}})"));
    tick();
    tick();
    world().globals().set("hour", 1);
    tick();
    CHECK(whole_ticks == 2);
    world().globals().set("alarm", true);
    tick();
    CHECK(status() == Status::Failure);
}

TEST_CASE(
    "a broadcast leaves a sleeper asleep whose tree does not name it, yet is visible if the sleeper wakes") {
    Rig rig;
    rig.registry.action("Listen", [&](Context& context) {
        for (const Event& event : context.events()) {
            rig.note(std::string{event.name()});
        }
    });
    rig.start(
        tree_of(list("MemSequence", {R"({"type": "Listen"})", pause, R"({"type": "Listen"})", forever})));
    rig.world().send(rig.agent, "Bell");
    CHECK(rig.tick(0.25) == "Bell");
    rig.world().broadcast(rig.tree, "Bell");
    CHECK_FALSE(population_of(rig).agents.find(rig.agent).is_awake());
    rig.tick(0.25);

    std::string expected = "Bell";
    rig.world().broadcast(rig.tree, "Bell");
    SUBCASE("by its alarm") {}
    SUBCASE("by an event that comes after it") {
        rig.world().send(rig.agent, "Knock");
        expected += " Knock";
    }
    SUBCASE("by the game, between two broadcasts") {
        rig.world().wake(rig.agent);
        rig.world().broadcast(rig.tree, "Bell");
        expected += " Bell";
    }
    SUBCASE("after a pause") {
        rig.world().pause(rig.agent);
        rig.tick();
        rig.world().resume(rig.agent);
    }
    SUBCASE("after a rollback") {
        Snapshot snapshot;
        rig.world().take_snapshot(snapshot);
        rig.tick(1);
        rig.world().restore(snapshot);
    }
    CHECK(rig.tick(1) == expected);
}

TEST_CASE("a write wakes an agent that a reload has wrapped, in parallel ticks too") {
    Rig rig;
    const auto guarding = [](const std::string& child) {
        return tree_of(list("MemSequence", {holds("n == 0"), child}, R"("abort": "self")"),
                       R"("n": {"type": "int"})");
    };
    const JobRunner no_threads = [](std::size_t /*count*/, const auto& /*job*/) {};
    rig.start(guarding(forever));
    rig.tick();
    rig.edit(guarding(around("LimitTime", forever, R"("seconds": 9)")));
    rig.world().tick_parallel(0.1, no_threads);
    rig.keys().set("n", 1);
    rig.world().tick_parallel(0.1, no_threads);
    CHECK(rig.status() == Status::Failure);
}

TEST_CASE("a place that an action takes late in its run is passed on when that ends") {
    Rig rig;
    rig.registry
        .action(
            "Claims",
            [](Context& context, const SharedName& name) {
                return context.now() > 2.5 && context.take_place(name, 1) && context.now() > 6.5
                           ? Status::Success
                           : Status::Running;
            },
            param<SharedName>("name"))
        .traits({.takes_place = "name"});
    rig.start(tree_of(list("MemSequence", {leaf("Claims", R"("name": "seat")"), forever})),
              {.group = GroupId{1}});
    const std::string waits = list("MemSequence", {leaf("WaitTime", R"("seconds": 3)"),
                                                   around("Token", run, R"("name": "seat", "wait": true)")});
    rig.world().spawn(*rig.world().load_text("waits", tree_of(waits)), EntityId{2}, {.group = GroupId{1}});
    for (int second = 0; second < 6; ++second) {
        CHECK(rig.tick(1).empty());
    }
    CHECK(rig.tick(1) == "+Run");
}

TEST_CASE("a quiet node that reads a key through the world wakes when that changes") {
    Rig rig;
    rig.registry
        .action("Peeks",
                [&](Context& context) {
                    return rig.world().blackboard(context.agent()).get<int>("n") == 0 ? Status::Running
                                                                                      : Status::Success;
                })
        .traits({.lets_agent_sleep = true});
    rig.start(tree_of(around("Repeat", list("MemSequence", {R"({"type": "Peeks"})", run})),
                      R"("n": {"type": "int"})"));
    rig.tick();
    rig.tick();
    rig.keys().set("n", 1);
    CHECK(rig.tick() == "+Run");
}

TEST_CASE("a routine that depends on self() ends when the game gives other ids") {
    Rig rig;
    rig.start(tree_of(list("MemSequence", {holds("self() != none"), run}, R"("abort": "self")")));
    rig.tick();
    rig.tick();
    rig.world().set_entity_ids([](EntityId /*entity*/) { return EntityId::None; });
    CHECK(rig.tick() == "-Run");
}

TEST_CASE("the memory of removed agents is given back, unless a snapshot could bring them back") {
    Rig rig;
    rig.start(tree_of(forever, R"("n": {"type": "int"})"));
    std::vector<AgentId> agents;
    agents.reserve(5000);
    for (int index = 0; index < 5000; ++index) {
        agents.push_back(rig.world().spawn(rig.tree, EntityId{1}));
    }
    rig.world().blackboard(agents[2500]).set("n", 7);
    const detail::BlockPool& pool = population_of(rig).tree_pools.front().pool;
    const std::size_t chunks = pool.mark().chunks;
    const auto remove_most = [&] {
        for (const AgentId agent : agents) {
            if (agent != agents[2500]) {
                rig.world().remove(agent);
            }
        }
        for (int tick = 0; tick < 64; ++tick) {
            rig.tick();
        }
    };
    {
        Snapshot snapshot;
        rig.world().take_snapshot(snapshot);
        remove_most();
        CHECK(pool.mark().chunks == chunks);
        REQUIRE(static_cast<bool>(rig.world().restore(snapshot)));
    }
    remove_most();
    CHECK(pool.mark().chunks == 2);
    for (int index = 0; index < 5000; ++index) {
        rig.world().blackboard(rig.world().spawn(rig.tree, EntityId{1})).set("n", 1);
    }
    CHECK(rig.world().blackboard(agents[2500]).get<int>("n") == 7);
}

}  // namespace

}  // namespace graft::testing::terse
