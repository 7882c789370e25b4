#include <map>
#include <ranges>

#include <doctest/doctest.h>

#include "game/game_trees.hpp"

namespace graft::testing::terse {

namespace {

constexpr GroupId squad{1};
const std::string alert = R"("shared": {"alert": {"type": "int", "default": 1}})";
const std::string attack = around("Token", run, R"("name": "attack")");
const std::string attack_or_walk = list(
    "MemSelector",
    {around("Token", list("MemSequence", {holds("true"), run}, R"("abort": "both")"), R"("name": "attack")"),
     walk});

AgentId join(Rig& rig, GroupId group = squad) {
    return rig.world().spawn(rig.tree, EntityId{rig.world().agent_count() + 1}, {.group = group});
}

TEST_CASE("each group has one copy of a shared key, which outlasts a member's reset") {
    Rig rig;
    rig.start(file_of(run, "", alert), {.group = squad});
    World<>& world = rig.world();
    const AgentId mate = join(rig);
    const AgentId loner = join(rig, GroupId::None);
    rig.keys().set("alert", 5);
    world.blackboard(loner).set("alert", 6);
    world.shared(GroupId{2}).set("alert", 7);
    world.reset(rig.agent);
    world.reset(loner);
    save_and_load(rig);
    CHECK(world.blackboard(mate).get<int>("alert") == 5);
    CHECK(world.shared(squad).get<int>("alert") == 5);
    CHECK(world.blackboard(loner).get<int>("alert") == 6);
    CHECK(world.members(squad) == std::vector{rig.agent, mate});
    CHECK_FALSE(world.globals().contains("alert"));

    world.set_group(mate, GroupId{2});
    CHECK(world.blackboard(mate).get<int>("alert") == 7);
    world.set_group(mate, GroupId::None);
    CHECK(world.blackboard(mate).get<int>("alert") == 1);
    world.reset_group(squad);
    CHECK(rig.keys().get<int>("alert") == 1);
    CHECK(world.shared(GroupId::None).set("alert", 1).error() == Error::BadValue);
}

TEST_CASE("a shared key follows a rename and a retype, in a reload and in a save, and its loss is reported") {
    for (const bool through_save : {false, true}) {
        Rig rig;
        rig.start(file_of(run, "", alert), {.group = squad});
        rig.keys().set("alert", 5);
        const auto patch = [&](const std::string& shared) {
            const SaveResult save = rig.world().save();
            const ReloadReport report = rig.edit(file_of(run, "", R"("shared": {)" + shared + '}'));
            return (through_save ? rig.world().load_save(save.bytes()).diagnostics() : report.diagnostics())
                .to_string();
        };
        CHECK(patch(R"("fear": {"type": "float", "was": ["alert"]})").empty());
        CHECK(rig.keys().get<double>("fear") == 5);
        CHECK(contains(patch(R"("fear": {"type": "bool"})"), R"(the shared key "fear" is lost for 1 group)"));
    }
}

TEST_CASE("a write to a shared key wakes the members that read it, in the same tick if they come later") {
    Rig rig;
    rig.start(file_of(list("MemSelector",
                           {list("MemSequence", {holds("alert > 1"), run}, R"("abort": "both")"), forever}),
                      "", alert),
              {.group = squad});
    const AgentId mate = join(rig);
    join(rig, GroupId{2});
    const TickCounter counter{rig.world(), mate};
    for (int tick = 0; tick < 9; ++tick) {
        rig.tick();
    }
    CHECK(counter.ticks < 3);
    rig.world().set_tree(rig.agent,
                         *rig.world().load_text("shouter", file_of(assign("alert", "2"), "", alert)));
    CHECK(rig.tick() == "+Run");
}

TEST_CASE("a place is given back however its holder goes") {
    Rig rig;
    rig.start(tree_of(attack_or_walk), {.group = squad});
    const AgentId mate = join(rig);
    REQUIRE(rig.tick() == "+Run +Walk");
    REQUIRE(rig.tick() == "Run Walk");
    SUBCASE("removal") {
        rig.world().remove(rig.agent);
    }
    SUBCASE("another tree") {
        rig.world().set_tree(rig.agent, *rig.world().load_text("other", tree_of(forever)));
    }
    SUBCASE("another group") {
        rig.world().set_group(rig.agent, GroupId{2});
    }
    SUBCASE("a reset, after a load") {
        save_and_load(rig);
        rig.world().reset(rig.agent);
        rig.world().pause(rig.agent);
    }
    CHECK(contains(rig.tick(), "-Walk +Run"));
    CHECK(rig.world().running_actions(mate).at(0).type() == "Run");
}

TEST_CASE("a place is given back when an edit, or a load across a patch, drops its Token") {
    for (const bool through_save : {false, true}) {
        Rig rig;
        rig.start(tree_of(attack), {.group = squad});
        rig.world().spawn(*rig.world().load_text("mate", tree_of(attack_or_walk)), {}, {.group = squad});
        REQUIRE(rig.tick() == "+Run +Walk");
        const SaveResult save = rig.world().save();
        REQUIRE(rig.edit(tree_of(forever)));
        if (through_save) {
            REQUIRE(rig.world().load_save(save.bytes()));
        }
        CHECK(contains(rig.tick(), "-Walk +Run"));
    }
}

TEST_CASE("a holder that is moved to a group with no free place is halted") {
    Rig rig;
    rig.start(tree_of(attack), {.group = squad});
    const AgentId other = join(rig, GroupId{2});
    REQUIRE(rig.tick() == "+Run +Run");
    rig.world().set_group(other, squad);
    CHECK(rig.tick() == "Run -Run");
}

TEST_CASE("an agent that waits for a place sleeps") {
    Rig rig;
    rig.start(tree_of(list("MemSelector",
                           {around("Token", list("MemSequence", {holds("true"), pause}, R"("abort": "both")"),
                                   R"("name": "attack")"),
                            forever})),
              {.group = squad});
    const AgentId mate = join(rig);
    const TickCounter counter{rig.world(), mate};
    for (int tick = 0; tick < 10; ++tick) {
        rig.tick();
    }
    CHECK(counter.ticks < 3);
    rig.tick();
    CHECK(rig.world().running_actions(mate).at(0).type() == "WaitTime");
}

TEST_CASE("no member starves, whatever its tick interval") {
    for (const unsigned interval : {1U, 2U, 3U, 7U}) {
        Rig rig;
        std::map<EntityId, int> turns;
        rig.registry.action("Blow", [&](EntityId entity) { ++turns[entity]; });
        const std::string blow =
            list("MemSequence", {R"({"type": "Blow"})", leaf("WaitTicks", R"("ticks": 3)")});
        rig.start(tree_of(around("Token", blow, R"("name": "attack", "count": 2)")), {.group = squad});
        for (unsigned index = 1; index < 7; ++index) {
            rig.world().set_tick_interval(join(rig), index % 2 == 0 ? interval : 1);
        }
        for (int tick = 0; tick < 600; ++tick) {
            rig.tick();
        }
        INFO(interval);
        REQUIRE(turns.size() == 7);
        CHECK(std::ranges::min(turns | std::views::values) > 10);
    }
}

TEST_CASE("a member that goes leaves nobody waiting behind it, wherever it asked for the place") {
    Rig rig;
    rig.registry
        .service(
            "Asks",
            [](Context& context, const SharedName& name) { CHECK_FALSE(context.can_take_place(name, 1)); },
            param<SharedName>("name"))
        .traits({.takes_place = "name"});
    std::string asker;
    SUBCASE("in a state's exit") {
        asker = machine({state("only", R"("child": )" + forever + R"(, "exit": )" + attack)});
    }
    SUBCASE("in a service of a steady tree") {
        asker = with(forever,
                     R"("services": [{"type": "Asks", "interval": 0.01, "params": {"name": "attack"}}])");
    }
    rig.start(tree_of(attack), {.group = squad});
    World<>& world = rig.world();
    const AgentId leaver = world.spawn(*world.load_text("asker", tree_of(asker)), {}, {.group = squad});
    join(rig);
    world.set_tick_interval(leaver, 2);
    for (int tick = 0; tick < 8; ++tick) {
        rig.tick();
    }
    world.remove(leaver);
    world.remove(rig.agent);
    rig.tick();
    CHECK(rig.tick() == "Run");
    save_and_load(rig);
}

TEST_CASE("a named Cooldown's pause outlasts a member's reset and a save, and follows an edit") {
    Rig rig;
    const auto grenade = [](const std::string& seconds) {
        return tree_of(around("Cooldown", act, R"("name": "grenade", "seconds": )" + seconds));
    };
    rig.start(grenade("10"), {.group = squad});
    join(rig);
    CHECK(rig.tick(1) == "Act");
    save_and_load(rig);
    REQUIRE(rig.edit(grenade("3")));
    CHECK(rig.tick(1).empty());
    rig.world().reset(rig.agent);
    CHECK(rig.tick(1).empty());
    CHECK(rig.tick(1) == "Act");
}

TEST_CASE("an agent in no group takes its shared keys and pauses to another world") {
    const std::string text = file_of(around("Cooldown", act, R"("name": "shout", "seconds": 2)"), "", alert);
    Rig here;
    here.start(text);
    here.tick(1);
    here.keys().set("alert", 4);
    Rig there;
    there.files->write("main.tree.json", text);
    there.tick(50);
    there.agent = there.world().load_agent(here.world().save_agent(here.agent).bytes(), {}).agent();
    CHECK(there.keys().get<int>("alert") == 4);
    CHECK(there.tick(1).empty());
    CHECK(there.tick(1) == "Act");
}

TEST_CASE("a Token that waits sleeps until a place is free, and gives up its child when it loses its place") {
    Rig rig;
    rig.start(tree_of(around("Token", run, R"("name": "attack", "wait": true)")), {.group = squad});
    const AgentId mate = join(rig);
    CHECK(rig.tick() == "+Run");
    rig.tick();
    const TickCounter counter{rig.world(), mate};
    rig.tick();
    const int ticks = counter.ticks;
    CHECK(rig.tick() == "Run");
    CHECK(counter.ticks == ticks);
    CHECK(rig.world().status(mate) == Status::Running);

    rig.world().set_group(rig.agent, GroupId{2});
    CHECK(rig.tick() == "Run +Run");
    rig.world().set_group(rig.agent, squad);
    CHECK(rig.tick() == "-Run Run");
}

TEST_CASE("of two pauses of one name that begin in one tick, the later holds for both members") {
    Rig rig;
    rig.start(tree_of(around("Cooldown", leaf("WaitTicks", R"("ticks": 2)"),
                             R"("name": "throw", "seconds": {"key": "rest"})"),
                      R"("rest": {"type": "float", "default": 1})"),
              {.group = squad});
    join(rig);
    rig.keys().set("rest", 0.1);
    for (int tick = 0; tick < 4; ++tick) {
        rig.tick();
    }
    CHECK(rig.status() == Status::Failure);
}

TEST_CASE("the game layer's misuses are warned of") {
    const std::string committed = around("Uninterruptible", walk);
    check_warnings({
        {list("MemSelector", {around("Token", walk, R"("name": "a")"),
                              '@' + around("Token", walk, R"("name": "a", "count": 2)")}),
         {"[places-disagree]"}},
        {'@' + around("Uninterruptible", forever), {"[endless-commitment]"}},
        {around("LimitTime", around("Uninterruptible", forever), R"("seconds": 1)")},
        {R"({"type": "RestartOnChange", @"params": {"value": 3}, "child": {"type": "Walk"}})",
         {"[useless-param]"}},
        {machine({state("a", R"("child": {"type": "AlwaysRunning"})",
                        {R"({"event": "e", "to": "a", @"force": true})"})}),
         {"[useless-force]"}},
        {machine({state("a", R"("child": )" + around("Repeat", committed),
                        {R"({"event": "e", "to": "a", "force": true})"})})},
    });
}

}  // namespace

}  // namespace graft::testing::terse
