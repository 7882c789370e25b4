#include <cmath>

#include <doctest/doctest.h>

#include "game/game_trees.hpp"

namespace graft::testing::terse {

namespace {

TEST_CASE("a time scale changes an agent's clock, its dt and its timers") {
    Rig rig;
    std::vector<std::pair<double, double>> calls;
    rig.registry.action("Note", [&](Context& context) { calls.emplace_back(context.now(), context.dt()); });
    rig.start(tree_of(list("MemSequence", {pause, R"({"type": "Note"})"})));
    rig.tick(0.25);
    REQUIRE(rig.world().set_time_scale(rig.agent, 0.5));
    const TickCounter counter{rig.world(), rig.agent};
    for (int tick = 0; tick < 8; ++tick) {
        CHECK(calls.empty());
        rig.tick(0.25);
    }
    CHECK(calls == std::vector{std::pair{1.25, 0.125}});
    CHECK(counter.ticks < 4);
    CHECK(rig.world().time_scale(rig.agent) == 0.5);
    for (const double bad : {-1.0, 1001.0, std::nan("")}) {
        CHECK(rig.world().set_time_scale(rig.agent, bad).error() == Error::BadValue);
    }
}

TEST_CASE("an agent's dts add up to its clock, whatever its scale, pauses and interval") {
    Rig rig;
    Time sum{};
    rig.registry.action("Add", [&](Context& context) {
        sum += to_time(context.dt());
        return sum == context.time() ? Status::Running : Status::Failure;
    });
    rig.start(tree_of(R"({"type": "Add"})"));
    for (int tick = 0; tick < 300; ++tick) {
        if (tick % 7 == 0) {
            rig.world().set_time_scale(rig.agent, (tick % 5) / 3.0);
        }
        if (tick % 31 == 0) {
            rig.world().set_tick_interval(rig.agent, 1 + static_cast<unsigned>(tick % 4));
        }
        tick % 40 > 33 ? rig.world().pause(rig.agent) : rig.world().resume(rig.agent);
        if (tick % 11 == 0) {
            save_and_load(rig);
        }
        rig.world().tick(Time{1'234'567 + tick});
        REQUIRE(rig.world().status(rig.agent) != Status::Failure);
    }
    CHECK(sum > Time{100'000'000});
}

TEST_CASE("forgetting an entity clears every key, item and pending field that holds it") {
    struct Threat {
        EntityId who{};
        void serialize(Archive& archive) { archive.field("who", who); }
        bool operator==(const Threat&) const = default;
    };
    Rig rig;
    rig.registry.value_type<Threat>("threat");
    const std::string keys =
        R"("foe": {"type": "entity", "default": 7}, "friend": {"type": "entity", "default": 8}, "seen": {"type": "entity[]", "default": [7, 8]},
        "threat": {"type": "threat", "default": {"who": 7}}, "from": {"type": "entity", "default": 1})";
    const std::string fields =
        R"("shared": {"leader": {"type": "entity"}}, "globals": {"king": {"type": "entity", "default": 7}}, "events": {"Hit": {"data": {"from": "entity"}}})";
    rig.start(file_of(list("Parallel", {around("RestartOnChange", run, R"("value": {"key": "foe"})"),
                                        leaf("WaitEvent", R"("event": "Hit", "from": {"key": "from"})")}),
                      keys, fields));
    rig.keys().set("leader", EntityId{7});
    rig.tick();
    rig.world().send(rig.agent, "Hit", {{"from", EntityId{7}}});
    REQUIRE(rig.world().forget_entity(EntityId{7}));
    CHECK(rig.tick() == "-Run +Run");
    for (const char* name : {"foe", "leader", "king", "from"}) {
        CHECK_MESSAGE(rig.keys().get_json(name) == "0", name);
    }
    CHECK(rig.keys().get_json("friend") == "8");
    CHECK(rig.keys().get<std::vector<EntityId>>("seen") == std::vector{EntityId::None, EntityId{8}});
    CHECK(rig.keys().get<Threat>("threat") == Threat{});
}

TEST_CASE("halt and end hooks read their params, however the node ends") {
    struct Hold {
        Param<std::string> what;
        Lines* released;
        static Status tick() { return Status::Running; }
        void halt(Context& context) const { released->push_back("halt " + what.get(context)); }
        void release(Context& context) const { released->push_back("end " + what.get(context)); }
    };
    Lines released;
    Rig rig;
    rig.registry.action<Hold>("Hold", {{}, &released}).param("what", &Hold::what).on_end(&Hold::release);
    rig.registry
        .action(
            "Grip", [](const std::string& /*what*/) { return Status::Running; }, param<std::string>("what"))
        .on_halt([&](const std::string& what) { released.push_back("halt " + what); })
        .on_end([&](const std::string& what) { released.push_back("end " + what); });
    rig.start(file_of(list("Parallel", {leaf("Hold", R"("what": {"key": "own"})"),
                                        leaf("Grip", R"("what": {"key": "ours"})")}),
                      R"("own": {"type": "string"})", R"("shared": {"ours": {"type": "string"}})"));
    rig.keys().set("own", "door");
    rig.keys().set("ours", "rope");
    rig.tick();
    SUBCASE("reset") {
        rig.world().reset(rig.agent);
    }
    SUBCASE("removal") {
        rig.world().remove(rig.agent);
    }
    SUBCASE("reload") {
        rig.edit(tree_of(act));
    }
    CHECK(released == Lines{"halt door", "end door", "halt rope", "end rope"});
}

std::string counts_of(const WorldBase& world) {
    std::string text;
    for (const NodeRuns& runs : world.run_counts()) {
        text += (text.empty() ? "" : " ") + runs.node().type() + '=' + std::to_string(runs.count());
    }
    return text;
}

TEST_CASE("run counts list every node once, with those that never ran, and last through edits and loads") {
    Rig rig;
    rig.files->write("sub", tree_of(act));
    rig.start(tree_of(list("MemSequence", {use("sub"), use("sub"), run, walk})));
    rig.world().spawn(rig.tree, {});
    CHECK(counts_of(rig.world()).empty());
    REQUIRE(rig.world().count_runs(true));
    rig.tick();
    rig.tick();
    CHECK(counts_of(rig.world()) == "MemSequence=2 SubTree=2 SubTree=2 Run=2 Walk=0 Act=4");
    REQUIRE(rig.edit(tree_of(list("MemSequence", {use("sub"), use("sub"), sees, run}))));
    save_and_load(rig);
    rig.world().reset(rig.agent);
    rig.tick();
    CHECK(counts_of(rig.world()) == "MemSequence=3 SubTree=3 SubTree=3 Sees=1 Run=2 Act=6");
    rig.world().count_runs(true);
    CHECK(counts_of(rig.world()) == "MemSequence=0 SubTree=0 SubTree=0 Sees=0 Run=0 Act=0");
}

}  // namespace

}  // namespace graft::testing::terse
