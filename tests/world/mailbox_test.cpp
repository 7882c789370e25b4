// Full mailboxes, and events that nothing reads.
#include <string>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

std::string sentry_of(const std::string& alarm = "Alarm", const std::string& ping = "Ping") {
    return tree_of(R"({"type": "StateMachine", "states": [{"name": "calm", "transitions": [{"event": ")" +
                   alarm + R"(", "to": "alert"}, {"event": ")" + ping +
                   R"(", "to": "calm"}]}, {"name": "alert"}]})");
}

/// Returns how many were accepted.
int flood(Rig& rig, AgentId agent, Event event) {
    int accepted = 0;
    for (int sent = 0; sent < 600; ++sent) {
        accepted += rig.world().send(agent, event) ? 1 : 0;
    }
    return accepted;
}

void tick_either_way(Rig& rig, bool in_parallel) {
    if (in_parallel) {
        rig.world().tick_parallel(0.1, [](std::size_t /*count*/, const auto& /*job*/) {});
    } else {
        rig.tick();
    }
}

TEST_CASE("events that a tree does not name never crowd out one that it does, and are not lost for it") {
    Rig rig;
    std::size_t seen = 0;
    rig.registry.action("Count", [&](Context& context) { seen = context.events().size(); });
    rig.start(tree_of(R"({"type": "Sequence", "children": [{"type": "Count"},
        {"type": "HasEvent", "params": {"event": "Alarm"}}]})"));
    CHECK(flood(rig, rig.agent, "Noise") == 256);
    CHECK(flood(rig, rig.agent, "Alarm") == 256);

    SUBCASE("at once") {}
    SUBCASE("through a save") {
        const SaveResult save = rig.world().save();
        rig.tick();
        REQUIRE(static_cast<bool>(rig.world().load_save(save.bytes())));
    }
    SUBCASE("through a snapshot") {
        Snapshot snapshot;
        rig.world().take_snapshot(snapshot);
        rig.tick();
        REQUIRE(static_cast<bool>(rig.world().restore(snapshot)));
    }
    rig.tick();
    CHECK(seen == 512);
    CHECK(rig.status() == Status::Success);
    CHECK(flood(rig, rig.agent, "Alarm") == 256);
}

TEST_CASE("events that an edit stops naming make room for named ones, and the log says so") {
    Rig rig;
    rig.start(sentry_of());
    flood(rig, rig.agent, "Noise");
    flood(rig, rig.agent, "Ping");
    rig.edit(sentry_of("Alarm", "Pong"));
    CHECK(static_cast<bool>(rig.world().send(rig.agent, "Alarm")));
    CHECK(contains(rig.log.back(), "dropped, to make room"));
    rig.tick();
    CHECK(rig.world().states(rig.agent) == Lines{"alert"});
}

TEST_CASE("a full mailbox keeps a broadcast from nobody else, and a refused broadcast reached nobody") {
    Rig rig;
    rig.start(sentry_of());
    World<>& world = rig.world();
    flood(rig, rig.agent, "Ping");
    CHECK(world.broadcast(rig.tree, "Alarm").error() == Error::TooManyEvents);

    const AgentId other = world.spawn(rig.tree, {});
    CHECK(world.broadcast(rig.tree, "Alarm").error() == Error::None);
    CHECK(contains(rig.log.back(), "broadcast(\"Alarm\") missed agent " + std::to_string(rig.agent.bits())));
    rig.tick();
    CHECK(world.states(rig.agent) == Lines{"calm"});
    CHECK(world.states(other) == Lines{"alert"});
}

TEST_CASE("an event that no tree names gets one warning, with the nearest name") {
    for (const bool in_parallel : {false, true}) {
        Rig rig;
        rig.start(sentry_of());
        while (rig.world().agent_count() < 130) {
            rig.world().spawn(rig.tree, {});
        }
        constexpr Event mistyped{"Alram"};
        static_assert(mistyped.name() == "Alram");
        for (int tick = 0; tick < 12; ++tick) {
            rig.world().broadcast(rig.tree, mistyped);
            rig.world().broadcast(rig.tree, "Ping");
            tick_either_way(rig, in_parallel);
        }
        CHECK(rig.log ==
              Lines{"agent " + std::to_string(rig.agent.bits()) +
                    " was sent the event \"Alram\", which no loaded tree listens for and no callback has "
                    "asked for; did you mean \"Alarm\"?"});
    }
}

TEST_CASE("the warning finds the nearest of long names, after the sent text is gone") {
    const std::string stem = "ThePlayerHasEnteredTheTriggerVolumeOfThe";
    Rig rig;
    rig.start(sentry_of(stem + "Gate"));
    rig.world().send(rig.agent, stem + "Gaet");
    rig.tick();
    REQUIRE(rig.log.size() == 1);
    CHECK(contains(rig.log[0], stem.substr(0, 32) + "...\""));
    CHECK(contains(rig.log[0], "did you mean \"" + stem + "Gate\"?"));
}

TEST_CASE("an event that another tree names, or that any callback asks for, gets no warning") {
    for (const bool in_parallel : {false, true}) {
        Rig rig;
        rig.registry.condition("Listen", [](Context& context) { return context.has_event("Hit"); });
        rig.start(tree_of(R"({"type": "AlwaysRunning"})"));
        World<>& world = rig.world();
        while (world.agent_count() < 70) {
            world.spawn(rig.tree, {});
        }
        world.spawn(*world.load_text("listener", tree_of(R"({"type": "Listen"})")), {});
        REQUIRE(static_cast<bool>(world.load_text("sentry", sentry_of())));
        world.send(rig.agent, "Hit");
        world.send(rig.agent, "Alarm");
        tick_either_way(rig, in_parallel);
        CHECK(rig.log == Lines{});
    }
}

TEST_CASE("an edit that renames an event brings a warning for the old name") {
    Rig rig;
    rig.start(sentry_of());
    rig.world().send(rig.agent, "Ping");
    rig.tick();
    rig.edit(sentry_of("Alarm", "Pings"));
    rig.world().send(rig.agent, "Ping");
    rig.tick();
    REQUIRE(rig.log.size() == 1);
    CHECK(contains(rig.log[0], "did you mean \"Pings\"?"));
}

TEST_CASE("names that a game makes up do not flood the log") {
    Rig rig;
    rig.start(sentry_of());
    for (int number = 0; number < 500; ++number) {
        rig.world().send(rig.agent, "Noise" + std::to_string(number));
        rig.tick();
    }
    CHECK(rig.log.size() == 23);
}

}  // namespace
}  // namespace graft::testing
