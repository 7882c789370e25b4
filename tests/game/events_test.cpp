#include <doctest/doctest.h>

#include "game/game_trees.hpp"

namespace graft::testing::terse {

namespace {

const std::string hit_event =
    R"("events": {"Hit": {"data": {"amount": "float", "from": "entity", "how": "string"}}, "Press": {"keep": 0.25}})";
const std::string hit_keys =
    R"("sum": {"type": "float"}, "foe": {"type": "entity"}, "how": {"type": "string"})";
const std::string take_hit =
    leaf("TakeEvent",
         R"("event": "Hit", "amount": {"key": "sum"}, "from": {"key": "foe"}, "how": {"key": "how"})");

TEST_CASE("the game sends typed fields, and a callback reads those of each event") {
    Rig rig;
    Lines hits;
    rig.registry.action("Listen", [&](Context& context) {
        for (const Event event : context.events()) {
            hits.push_back(
                std::to_string(static_cast<int>(context.event_field<double>(event, "amount").value_or(-1))) +
                context.event_field<std::string>(event, "how").value_or("?"));
        }
    });
    rig.start(file_of(R"({"type": "Listen"})", "", hit_event));
    CHECK(rig.world().send(rig.agent, "Hit", {{"amount", 3}, {"how", "cut"}}));
    CHECK(rig.world().send(rig.agent, "Hit", {{"amount", 4.5}}));
    CHECK(rig.world().broadcast(rig.tree, "Hit"));
    rig.tick();
    CHECK(hits == Lines{"3cut", "4", "0"});
    CHECK(rig.log.empty());
}

TEST_CASE("fields that do not fit the declaration are refused, with the reason") {
    Rig rig;
    rig.start(file_of(take_hit, hit_keys, hit_event));
    CHECK(rig.world().send(rig.agent, "Hit", {{"amout", 3}}).error() == Error::UnknownKey);
    CHECK(contains(rig.log.at(0), R"(no field "amout"; did you mean "amount"?)"));
    CHECK(rig.world().send(rig.agent, "Hit", {{"from", 3}}).error() == Error::WrongType);
    CHECK(rig.world().send(rig.agent, "Hit", {{"amount", 1}, {"amount", 2}}).error() == Error::BadValue);
    CHECK(rig.world().broadcast(rig.tree, "Hit", {{"how", true}}).error() == Error::WrongType);
    rig.tick();
    CHECK(rig.status() == Status::Failure);
}

TEST_CASE("a callback that reads a field which is not declared so is logged") {
    Rig rig;
    rig.registry.condition(
        "Heavy", [](Context& context) { return context.event_field<bool>("Hit", "amount").has_value(); });
    rig.start(file_of(R"({"type": "Heavy"})", "", hit_event));
    rig.world().send(rig.agent, "Hit", {{"amount", 3}});
    rig.tick();
    CHECK(rig.status() == Status::Failure);
    CHECK(contains(rig.log.at(0), R"(read the field "amount" of the event "Hit")"));
}

TEST_CASE("pending fields last through a save, a snapshot and a reload") {
    Rig rig;
    rig.start(file_of(take_hit, hit_keys, hit_event));
    rig.world().send(rig.agent, "Hit",
                     {{"amount", 2}, {"from", EntityId{7}}, {"how", "a text too long to be held in place"}});
    SUBCASE("save") {
        save_and_load(rig);
    }
    SUBCASE("snapshot") {
        Snapshot snapshot;
        rig.world().take_snapshot(snapshot);
        rig.tick();
        rig.world().restore(snapshot);
        CHECK(rig.keys().get<double>("sum") == 0);
    }
    SUBCASE("reload") {
        REQUIRE(rig.edit(file_of(list("MemSequence", {act, take_hit}), hit_keys, hit_event)));
    }
    rig.tick();
    CHECK(rig.keys().get<double>("sum") == 2);
    CHECK(rig.keys().get<EntityId>("foe") == EntityId{7});
    CHECK(rig.keys().get<std::string>("how") == "a text too long to be held in place");
}

TEST_CASE("a save that has a field of a type which the game has dropped says so") {
    struct Mark {
        int level = 0;
        void serialize(Archive& archive) { archive.value(level); }
        bool operator==(const Mark&) const = default;
    };
    Rig old_game;
    old_game.registry.value_type<Mark>("mark");
    old_game.start(file_of(run, "", R"("events": {"Hit": {"data": {"mark": "mark"}}})"));
    REQUIRE(old_game.world().send(old_game.agent, "Hit", {{"mark", Mark{3}}}));
    Rig new_game;
    new_game.files->write("main.tree.json", tree_of(run));
    const LoadSaveResult loaded = new_game.world().load_save(old_game.world().save().bytes());
    CHECK(contains(
        loaded.diagnostics().to_string(),
        R"(a field of a pending event is lost for 1 agent, because the game no longer has the type "mark")"));
}

TEST_CASE("a do runs once for a kept event, through a save and an edit that moves it") {
    Rig rig;
    const std::string counting =
        machine({state("idle", "", {R"({"event": "Press", "do": {"type": "Act"}})"})});
    rig.start(file_of(counting, "", hit_event));
    rig.world().send(rig.agent, "Press");
    CHECK(rig.tick(0.05) == "Act");
    save_and_load(rig);
    CHECK(rig.tick(0.05).empty());
    REQUIRE(rig.edit(file_of(around("ForceSuccess", counting), "", hit_event)));
    CHECK(rig.tick(0.05).empty());
    rig.world().send(rig.agent, "Press");
    CHECK(rig.tick(0.05) == "Act");
}

TEST_CASE("Emit reaches the agents of an entity, and says when there is none") {
    Rig rig;
    const std::string emit = leaf("Emit", R"("event": "Hit", "to": {"key": "foe"}, "amount": 5)");
    const TreeId listener = *rig.world().load_text("listener", file_of(take_hit, hit_keys, hit_event));
    rig.start(file_of(emit, hit_keys, hit_event));
    rig.keys().set("foe", EntityId{9});
    rig.tick();
    CHECK(contains(rig.log.at(0), R"(the event "Hit" reached nobody, because no agent is the entity 9)"));

    const AgentId first = rig.world().spawn(listener, EntityId{9});
    const AgentId gone = rig.world().spawn(listener, EntityId{9});
    rig.tick();
    CHECK(rig.world().blackboard(first).get<double>("sum") == 5);
    CHECK(rig.world().blackboard(gone).get<double>("sum") == 5);
    rig.world().remove(gone);
    const AgentId stranger = rig.world().spawn(listener, EntityId{10});
    rig.tick();
    CHECK(rig.world().blackboard(stranger).get<double>("sum") == 0);
}

TEST_CASE("a game whose entities are pointers is told to say which is which") {
    Lines log;
    int body = 0;
    World<int*> world{Registry<int*>{},
                      {.on_log = [&](LogLevel /*level*/, std::string_view line) { log.emplace_back(line); }}};
    const std::string root =
        list("MemSelector", {take_hit, leaf("Emit", R"("event": "Hit", "to": {"key": "foe"}, "amount": 5)")});
    const AgentId agent = world.spawn(*world.load_text("main", file_of(root, hit_keys, hit_event)), &body);
    world.blackboard(agent).set("foe", EntityId{4});
    world.tick(1);
    CHECK(contains(log.at(0), "call World::set_entity_ids()"));
    world.set_entity_ids([](int* /*entity*/) { return EntityId{4}; });
    world.tick(1);
    world.tick(1);
    CHECK(world.blackboard(agent).get<double>("sum") == 5);
}

TEST_CASE("an event between two trees that disagree on its name or its fields is logged") {
    const auto log_after_emitting = [](const std::string& event, const std::string& field) {
        Rig rig;
        rig.start(file_of(take_hit, hit_keys, hit_event));
        const std::string emit =
            leaf("Emit", R"("event": ")" + event + R"(", "to": {"key": "foe"}, ")" + field + R"(": 3)");
        const std::string events =
            R"("events": {")" + event + R"(": {"data": {")" + field + R"(": "float"}}})";
        const LoadResult sender = rig.world().load_text(
            "sender.tree.json", file_of(emit, R"("foe": {"type": "entity", "default": 7})", events));
        rig.world().spawn(*sender, EntityId{1});
        rig.world().spawn(rig.tree, EntityId{7});
        rig.tick();
        return rig.log.empty() ? "" : rig.log.front();
    };
    CHECK(log_after_emitting("Hit", "amount").empty());
    CHECK(contains(log_after_emitting("Hit", "damage"),
                   R"("Hit" came with a field that is not declared here)"));
    CHECK(contains(log_after_emitting("Hti", "amount"), R"(did you mean "Hit"?)"));
}

TEST_CASE("self() is the agent's entity, so that an event can say whom to answer") {
    Rig rig;
    rig.start(tree_of(assign("foe", "self()"), hit_keys));
    const AgentId seventh = rig.world().spawn(rig.tree, EntityId{7});
    rig.tick();
    CHECK(rig.world().blackboard(seventh).get<EntityId>("foe") == EntityId{7});

    const Registry<const int*> registry;
    Lines log;
    World world{registry,
                {.on_log = [&](LogLevel /*level*/, std::string_view line) { log.emplace_back(line); }}};
    world.spawn(*world.load_text("self.tree.json", tree_of(holds("self() == none"))), nullptr);
    world.tick(0.1);
    CHECK(contains(log.at(0), "set_entity_ids()"));
}

TEST_CASE("a test that uses up the kept events which a later node takes one by one is warned of") {
    const auto guarded_take = [](const std::string& event) {
        const std::string name = R"("event": ")" + event + '"';
        return file_of(list("MemSequence", {leaf("HasEvent", name), leaf("TakeEvent", name)}), "", hit_event);
    };
    CHECK(contains(diagnostics_of(guarded_take("Press")), "[used-up-events]"));
    CHECK(diagnostics_of(guarded_take("Hit")).empty());
}

TEST_CASE("mistakes with events are load errors that name the fix") {
    const auto with_events = [](const std::string& root) { return file_of(root, hit_keys, hit_event); };
    check_files({
        {with_events(leaf("HasEvent", R"("event": @"Hti")")), {R"(did you mean "Hit"?)"}},
        {with_events(holds("Hit.@amout > 1")), {R"(did you mean "amount"?)"}},
        {with_events(leaf("Emit", R"("event": "Hit", @"amout": 1)")), {R"(did you mean "amount"?)"}},
        {with_events(leaf("Emit", R"("event": "Hit", "amount": @"much")")), {"must be a float"}},
        {with_events(leaf("Emit", R"("event": "Hit", "to": @"everyone")")), {R"("group")"}},
        {with_events(leaf("TakeEvent", R"("event": "Hit", "amount": @3)")), {R"("key")"}},
        {file_of(run, "", R"("events": {"Hit": {"data": {"amount": @"integer"}}})"), {R"("int")"}},
        {file_of(run, "", R"("events": {"Hit": {"keep": @-1}})"), {"at least 0"}},
        {with_events(machine({state("a", "", {R"(@{"when": "true", "do": {"type": "Act"}})"})})),
         {R"("event" and "do")"}},
    });
    Rig rig;
    check_errors(rig,
                 {{"main.tree.json", with_events(use("sub"))},
                  {"sub", file_of(run, "", R"("events": {@"Press": {"keep": 1}})")}},
                 {"must agree"});
}

}  // namespace

}  // namespace graft::testing::terse
