// What a save carries, and to where.
#include <cmath>
#include <cstdint>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

/// Tells how far it has come, and whom it follows.
struct Follow {
    Rig* rig = nullptr;

    struct State {
        std::vector<std::string> steps;
        EntityId leader{7};

        void serialize(Archive& archive) {
            archive.field("steps", steps);
            archive.field("leader", leader);
        }
    };

    Status tick(State& state) const {
        state.steps.emplace_back("step");
        rig->note("Follow" + std::to_string(static_cast<int>(state.leader)) + ':' +
                  std::to_string(state.steps.size()));
        return Status::Running;
    }
};

struct Unsaved {
    Rig* rig = nullptr;

    struct State {
        int ticks = 0;
    };

    Status tick(State& state) const {
        rig->note("Unsaved" + std::to_string(++state.ticks));
        return Status::Running;
    }
};

struct Game : Rig {
    explicit Game(const std::string& text = {}) {
        registry.action<Follow>("Follow", {this});
        registry.action<Unsaved>("Unsaved", {this}).transient();
        files->write("main.tree.json", text);
    }

    LoadSaveResult load_from(Rig& earlier, const LoadSaveOptions& how = {}) {
        LoadSaveResult loaded = world().load_save(earlier.world().save().bytes(), how);
        REQUIRE(loaded.message() == "");
        agent = earlier.agent;
        return loaded;
    }
};

TEST_CASE("a world goes on from a save as it would have") {
    const std::string text = R"json({
      "blackboard": {"roll": {"type": "float"}, "name": {"type": "string"}, "home": {"type": "vec3"}},
      "globals": {"alarm": {"type": "int"}},
      "root": {"type": "StateMachine",
        "services": [{"type": "Set", "interval": 0.3, "jitter": 0.1,
                      "params": {"key": "roll", "value": {"expr": "random(0, 1)"}}}],
        "states": [
          {"name": "idle", "child": {"type": "Walk"}, "transitions": [{"after": 0.1, "to": "busy"}]},
          {"name": "busy", "exit": {"type": "Act"}, "transitions": [{"event": "Hit", "after": 0.2, "to": "idle"}],
           "child": {"type": "Parallel", "children": [{"type": "Follow"}, {"type": "MemSequence", "children": [
             {"type": "WaitTime", "params": {"seconds": 0.4}}, {"type": "Run"}]}]}}]}})json";
    Game before;
    before.start(text, {.seed = 5});
    const AgentId removed = before.world().spawn(before.tree, EntityId{2});
    const AgentId hit = before.world().spawn(before.tree, EntityId{3});
    before.world().remove(removed);
    before.keys().set("name", "Ünal\xff");
    before.keys().set("home", Vec3{1, 0.1, -3});
    before.keys().set("alarm", 4);
    for (int count = 0; count < 4; ++count) {
        before.tick();
    }
    before.world().send(hit, "Hit");

    Game after{text};
    CHECK(after.load_from(before).interrupted().empty());
    CHECK(after.take_trace() == "");
    CHECK(after.world().agents() == std::vector{before.agent, hit});
    CHECK(after.world().entity(hit) == EntityId{3});
    CHECK(after.world().states(hit) == Lines{"busy"});
    CHECK(after.keys().get<std::string>("name") == "Ünal\xff");
    CHECK(after.keys().get<Vec3>("home") == Vec3{1, 0.1, -3});
    CHECK(after.keys().get<int>("alarm") == 4);
    CHECK(after.world().save().bytes() == before.world().save().bytes());
    for (Game* game : {&before, &after}) {
        CHECK(game->tick() == "Follow7:4 Act +Walk");
        CHECK(game->tick() == "Follow7:5 +Run -Walk Follow7:1");
        game->tick(1);
    }
    CHECK(after.keys().get<double>("roll") == before.keys().get<double>("roll"));
    CHECK(after.world().spawn(after.world().tree(hit), {}) == before.world().spawn(before.tree, {}));
    CHECK(after.world().state_hash() == before.world().state_hash());
}

TEST_CASE("one agent moves to a world with another clock, and its timers go on") {
    const std::string text =
        tree_of(R"({"type": "LimitTime", "params": {"seconds": 1}, "child": {"type": "Follow"}})");
    Game from;
    from.start(text);
    from.tick(50);
    from.tick(0.5);
    const SaveResult save = from.world().save_agent(from.agent);
    for (const double clock : {0.0, 1000.0}) {
        Game to{text};
        to.tick(clock);
        to.agent = to.world().load_agent(save.bytes(), EntityId{9}).agent();
        CHECK(to.world().entity(to.agent) == EntityId{9});
        CHECK(to.tick(0.5) == "Follow7:3");
        CHECK(to.tick(0.01) == "");
        CHECK(to.status() == Status::Failure);
        CHECK(to.world().now() == doctest::Approx(clock + 0.51));
    }
}

TEST_CASE("a save from before a patch loads into the edited tree") {
    Game before;
    before.start(
        R"({"blackboard": {"tuned": {"type": "int", "default": 1}, "used": {"type": "int"}, "retyped": {"type": "int"}},
      "globals": {"pace": {"type": "int", "default": 1}},
      "root": {"type": "Parallel", "children": [{"type": "Run", "id": "gone"}, {"type": "Follow"},
                                                {"type": "WaitTicks", "params": {"ticks": 9}}]}})");
    before.keys().set("used", 5);
    before.keys().set("retyped", 5);
    before.tick();

    Game after{
        R"({"blackboard": {"tuned": {"type": "int", "default": 2}, "used": {"type": "int", "default": 2},
                                  "retyped": {"type": "bool"}},
      "globals": {"pace": {"type": "int", "default": 2}},
      "root": {"type": "ParallelAnySuccess", "children": []}})"};
    SUBCASE("nodes that are kept go on") {
        after.files->write("main.tree.json", tree_of(R"({"type": "Parallel", "children": [{"type": "Walk"},
            {"type": "WaitTicks", "params": {"ticks": 2}}, {"type": "Follow"}]})"));
        const LoadSaveResult loaded = after.load_from(before);
        REQUIRE(loaded.interrupted().size() == 1);
        CHECK(loaded.interrupted()[0].node().id() == "gone");
        CHECK(loaded.interrupted()[0].reason() == Interruption::NodeRemoved);
        CHECK(after.tick() == "+Walk Follow7:2");
        CHECK(after.world().running_actions(after.agent).size() == 2);
    }
    SUBCASE("keys follow the rules of a reload") {
        CHECK(after.load_from(before).interrupted().size() == 3);
        CHECK(after.keys().get<int>("tuned") == 2);
        CHECK(after.keys().get<int>("pace") == 2);
        CHECK(after.keys().get<int>("used") == 5);
        CHECK(after.keys().get<bool>("retyped") == false);
    }
    SUBCASE("the game no longer has the type") {
        Rig patched;
        patched.files->write("main.tree.json",
                             tree_of(R"({"type": "Parallel", "children": [{"type": "Run"}]})"));
        CHECK(patched.world().load_save(before.world().save().bytes()).interrupted().size() == 2);
        CHECK(patched.tick() == "Run");
    }
}

TEST_CASE("a global outlasts a save though no agent runs the tree that declares it") {
    const std::string boss = R"({"globals": {"boss_beaten": {"type": "bool"}}, "root": {"type": "Run"}})";
    Game before;
    before.start(boss);
    before.keys().set("boss_beaten", true);
    before.world().remove(before.agent);

    Game after{boss};
    std::ignore = after.load_from(before);
    CHECK(after.world().state_hash() == before.world().state_hash());
    after.start(boss);
    CHECK(after.keys().get<bool>("boss_beaten") == true);

    Game patched;
    patched.files->erase("main.tree.json");
    CHECK(contains(patched.load_from(before).diagnostics().to_string(), R"("boss_beaten" is kept until)"));
}

TEST_CASE("a load gives the warnings of its trees, each once") {
    const std::string caller = tree_of(R"({"type": "SubTree", "tree": "empty.tree.json"})");
    Game game;
    game.files->write("empty.tree.json", tree_of(R"({"type": "Sequence", "children": []})"));
    game.start(caller);
    game.world().spawn(*game.world().load_text("other.tree.json", caller), EntityId{2});
    const auto in_full = [](const Diagnostics& diagnostics) {
        std::ostringstream stream;
        stream << diagnostics;
        return stream.str();
    };
    const std::string of_agents = in_full(game.world().load("main.tree.json").diagnostics());
    REQUIRE(contains(of_agents, "[empty-composite]"));
    const SaveResult one = game.world().save_agent(game.agent);
    CHECK(in_full(game.world().load_agent(one.bytes(), EntityId{3}).diagnostics()) == of_agents);
    CHECK(in_full(game.load_from(game).diagnostics()) == of_agents);

    const LoadResult idle = game.world().load_text(
        "idle.tree.json",
        R"({"globals": {"alarm": {"type": "int"}}, "root": {"type": "Selector", "children": []}})");
    REQUIRE(idle.diagnostics().size() == 1);
    CHECK(in_full(game.load_from(game).diagnostics()) == of_agents + in_full(idle.diagnostics()));
}

TEST_CASE("a global that only compares equal to its default keeps its own value") {
    Game game;
    game.start(R"({"globals": {"lean": {"type": "float"}}, "root": {"type": "Run"}})");
    game.keys().set("lean", -0.0);
    std::ignore = game.load_from(game);
    CHECK(std::signbit(*game.keys().get<double>("lean")));
}

TEST_CASE("remap_entity reaches keys, globals, state and agents, but not none") {
    Game game;
    game.start(R"({"blackboard": {"foe": {"type": "entity", "default": 2}, "nobody": {"type": "entity"}},
      "globals": {"player": {"type": "entity", "default": 3}}, "root": {"type": "Follow"}})");
    game.tick();
    std::ignore = game.load_from(
        game, {.remap_entity = [](EntityId id) { return EntityId{static_cast<std::uint64_t>(id) + 100}; }});
    CHECK(game.world().entity(game.agent) == EntityId{101});
    CHECK(game.keys().get<EntityId>("foe") == EntityId{102});
    CHECK(game.keys().get<EntityId>("player") == EntityId{103});
    CHECK(game.keys().get<EntityId>("nobody") == EntityId::None);
    CHECK(game.tick() == "Follow107:2");
}

TEST_CASE("entities that are pointers travel as ids") {
    Registry<int*> registry;
    registry.action("Grow", [](int* size) { ++*size; });
    const auto world_with_tree = [&] {
        World<int*> world{registry};
        REQUIRE(static_cast<bool>(world.load_text("grow.tree.json", tree_of(R"({"type": "Grow"})"))));
        return world;
    };
    std::vector<int> old_sizes(3);
    World<int*> before = world_with_tree();
    before.spawn(*before.load("grow.tree.json"), &old_sizes[2]);
    const SaveResult save =
        before.save([&](const int* size) { return static_cast<EntityId>(size - old_sizes.data()); });

    std::vector<int> sizes(3);
    World<int*> after = world_with_tree();
    CHECK(after.load_save(save.bytes(), [&](EntityId id) { return &sizes.at(static_cast<std::size_t>(id)); })
              .message() == "");
    after.tick(0.1);
    CHECK(sizes == std::vector{0, 0, 1});
}

TEST_CASE("an action whose State is transient starts again in its place, and is reported") {
    Game game;
    game.start(tree_of(R"({"type": "MemSequence", "children": [{"type": "Act"},
        {"type": "Parallel", "children": [{"type": "Unsaved"}, {"type": "Run"}]}]})"));
    CHECK(game.tick() == "Act Unsaved1 +Run");
    const LoadSaveResult loaded = game.load_from(game);
    REQUIRE(loaded.interrupted().size() == 1);
    CHECK(loaded.interrupted()[0].agent() == game.agent);
    CHECK(loaded.interrupted()[0].node().type() == "Unsaved");
    CHECK(loaded.interrupted()[0].reason() == Interruption::StateNotStored);
    CHECK(game.tick() == "Unsaved1 Run");
}

TEST_CASE("a save follows a tree that was renamed") {
    Rig before;
    before.start(tree_of(R"({"type": "Run"})"));
    before.tick();
    const SaveResult save = before.world().save();

    Rig after;
    after.files->write("ai/main.tree.json", tree_of(R"({"type": "Run"})"));
    CHECK(contains(after.world().load_save(save.bytes()).message(), "main.tree.json"));
    const LoadSaveOptions moved{
        .remap_tree = [](std::string_view path) { return "ai/" + std::string{path}; }};
    CHECK(after.world().load_save(save.bytes(), moved).message().empty());
    CHECK(after.tick() == "Run");
}

TEST_CASE("discard_agents calls nothing") {
    Game game;
    game.start(tree_of(R"({"type": "Parallel", "children": [{"type": "Run"}, {"type": "Follow"}]})"));
    game.world().on_removed([&](AgentId /*agent*/, EntityId /*entity*/) { game.note("removed"); });
    game.tick();
    game.world().discard_agents();
    CHECK(game.tick() == "");
    CHECK_FALSE(game.world().contains(game.agent));
}

}  // namespace
}  // namespace graft::testing
