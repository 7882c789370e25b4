// What a game asks of a world between ticks: keys, events, order, inspection and the log.
#include <cstdint>
#include <sstream>

#include <nlohmann/json.hpp>
#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/ostream_sink.h>

#include "support/rig.hpp"

namespace graft::testing {

TEST_CASE("a callback finds a name at the node's, the tree's and the global level") {
    Rig rig;
    const Key<int> depth{"depth"};
    rig.registry.action("Look", [&](Context& context) {
        for (const Scope scope : {Scope::Node, Scope::Tree, Scope::Global}) {
            const Blackboard keys = context.blackboard(scope);
            rig.note(std::to_string(keys.get(depth).value_or(-1)));
            keys.set(depth, keys.get<int>("depth").value_or(-1) + 1);
        }
        CHECK_FALSE(context.blackboard().contains("callers"));
    });
    rig.files->write("sub",
                     tree_of(R"({"type": "Look", "blackboard": {"depth": {"type": "int", "default": 10}}})",
                             R"("depth": {"type": "int", "default": 20})"));
    rig.start(
        R"({"globals": {"depth": {"type": "int", "default": 30}}, "blackboard": {"callers": {"type": "int"}},
                  "root": {"type": "SubTree", "tree": "sub"}})");
    CHECK(rig.tick() == "10 20 30");
    CHECK(rig.tick() == "11 21 31");
    CHECK(rig.keys().get(depth) == 32);
    CHECK_FALSE(rig.world().globals().contains("callers"));
}

TEST_CASE("a Blackboard and a Key stay good through reloads that move, retype and drop the key") {
    Rig rig;
    const Key<int> ammo{"ammo"};
    const auto with_keys = [](std::string_view keys) { return tree_of(R"({"type": "Run"})", keys); };
    rig.start(with_keys(R"("ammo": {"type": "int"})"));
    const Blackboard keys = rig.keys();
    keys.set(ammo, 3);
    rig.edit(with_keys(R"("aim": {"type": "vec3"}, "ammo": {"type": "int"})"));
    CHECK(keys.get(ammo) == 3);
    rig.edit(with_keys(R"("ammo": {"type": "string"})"));
    CHECK(keys.set(ammo, 1).error() == Error::WrongType);
    rig.edit(with_keys(""));
    CHECK(keys.set(ammo, 1).error() == Error::UnknownKey);
    REQUIRE(rig.log.size() == 2);
    CHECK(contains(rig.log[0], R"(("ammo") was refused: the key holds a string)"));
}

TEST_CASE("the blackboard converts only where nothing is lost, or saturates") {
    Rig rig;
    rig.start(tree_of(R"({"type": "Run"})", R"("n": {"type": "int"}, "f": {"type": "float"},
        "s": {"type": "string"}, "v": {"type": "vec3"})"));
    const Blackboard keys = rig.keys();
    keys.set("n", 300);
    CHECK(keys.get<std::uint8_t>("n") == 255);
    CHECK(keys.get<float>("n") == 300.0F);
    CHECK(keys.set("n", 1.5).error() == Error::WrongType);
    CHECK(keys.set("n", true).error() == Error::WrongType);
    keys.set("f", 2);
    CHECK(keys.get<double>("f") == 2.0);
    CHECK_FALSE(keys.get<int>("f").has_value());
    keys.set("s", "literal");
    CHECK(keys.get<std::string>("s") == "literal");
    keys.set("s", std::string_view{"view"});
    CHECK(keys.get_json("s") == R"("view")");
    keys.set_json("v", "[1, 2, 3]");
    CHECK(keys.set_json("v", "[4, 5]").error() == Error::BadValue);
    CHECK(keys.set_json("v", "[").error() == Error::BadValue);
    CHECK((keys.get<Vec3>("v") == Vec3{1, 2, 3}));
}

TEST_CASE("a tree built as JSON calls one given as text, and giving it again is an edit") {
    Rig rig;
    World<>& world = rig.world();
    REQUIRE(static_cast<bool>(world.load_text("ai/move", tree_of(R"({"type": "Run"})"))));
    nlohmann::json json{{"root", {{"type", "SubTree"}, {"tree", "move"}}}};
    const TreeId tree = *world.load_json("ai/main", json);
    world.spawn(tree, {});
    CHECK(rig.tick() == "+Run");
    CHECK(*world.load("ai/../ai/./main") == tree);

    CHECK(world.load_text("ai/move", "{").diagnostics().has_errors());
    CHECK(rig.tick() == "Run");
    CHECK(static_cast<bool>(world.load_text("ai/move", tree_of(R"({"type": "Walk"})"))));
    CHECK(rig.tick() == "-Run +Walk");
    json["root"] = {{"type", "Act"}};
    CHECK(*world.load_json("ai/main", json) == tree);
    CHECK(world.reload().outcome() == ReloadOutcome::Unchanged);
    CHECK(rig.tick() == "-Walk Act");
}

TEST_CASE("events arrive in the order sent, for one tick, and at most 256 wait") {
    Rig rig;
    rig.registry.action("Listen", [&](Context& context) {
        std::string heard = "[";
        for (const Event event : context.events()) {
            heard += event == "a" ? 'a' : 'b';
        }
        rig.note(heard + ']');
    });
    rig.start(tree_of(R"({"type": "Listen"})"));
    World<>& world = rig.world();
    world.spawn(rig.tree, {});
    world.spawn(*world.load_text("other", tree_of(R"({"type": "Listen"})")), {});
    world.send(rig.agent, "b");
    world.broadcast(rig.tree, "a");
    world.send(rig.agent, std::string{"b"});
    CHECK(rig.tick() == "[bab] [a] []");
    CHECK(rig.tick() == "[] [] []");

    for (int sent = 0; sent < 256; ++sent) {
        world.send(rig.agent, "a");
    }
    CHECK(rig.log.empty());
    CHECK(world.send(rig.agent, "b").error() == Error::TooManyEvents);
    CHECK(world.broadcast(rig.tree, "b").error() == Error::None);
    CHECK(rig.log.size() == 2);
    CHECK(rig.tick() == '[' + std::string(256, 'a') + "] [b] []");
}

TEST_CASE("a world lists an agent's states and running actions in tree order") {
    Rig rig;
    rig.start(tree_of(R"({"type": "StateMachine", "states": [
{"name": "alive", "transitions": [{"event": "Die", "to": "dead"}], "child": {"type": "Parallel", "children": [
{"type": "StateMachine", "states": [{"name": "calm", "child": {"type": "Walk"}}]},
{"type": "Run", "id": "legs"}]}},
{"name": "dead", "final": true}]})"));
    World<>& world = rig.world();
    CHECK(world.states(rig.agent).empty());
    CHECK_FALSE(world.status(rig.agent).has_value());
    rig.tick();
    CHECK(world.states(rig.agent) == Lines{"alive", "calm"});
    const std::vector<NodeInfo> actions = world.running_actions(rig.agent);
    REQUIRE(actions.size() == 2);
    CHECK(actions[0].type() == "Walk");
    CHECK(actions[1].id() == "legs");
    CHECK(actions[1].location().line == 4);
    world.send(rig.agent, "Die");
    rig.tick();
    CHECK(world.states(rig.agent) == Lines{"dead"});
    CHECK(world.running_actions(rig.agent).empty());
}

TEST_CASE("Log writes any value on one line, to the callback and to a spdlog logger") {
    std::ostringstream stream;
    Rig rig;
    rig.options.logger =
        std::make_shared<spdlog::logger>("game", std::make_shared<spdlog::sinks::ostream_sink_st>(stream));
    rig.options.logger->set_formatter(
        std::make_unique<spdlog::pattern_formatter>("%l %v", spdlog::pattern_time_type::utc, "\n"));
    rig.start(tree_of(R"({"type": "MemSequence", "children": [
        {"type": "Log", "params": {"message": "two\nlines {} %v \u001b"}},
        {"type": "Log", "params": {"message": {"expr": "1 + 2"}}}]})"));
    rig.tick();
    rig.keys().set("no\nkey", 1);
    REQUIRE(rig.log.size() == 3);
    CHECK(rig.log[0].starts_with("main.tree.json:2:"));
    CHECK(rig.log[0].ends_with(R"(: two\nlines {} %v \x1b)"));
    CHECK(rig.log[1].ends_with(": 3"));
    CHECK(contains(rig.log[2], R"(no\nkey)"));
    CHECK(stream.str() == "info " + rig.log[0] + "\ninfo " + rig.log[1] + "\nerror " + rig.log[2] + '\n');
}

TEST_CASE("a fault that repeats is logged the 1st, 10th and 100th time") {
    Rig rig;
    rig.start(tree_of(R"({"type": "Set", "params": {"key": "n", "value": {"expr": "1 % n"}}})",
                      R"("n": {"type": "int"})"));
    for (int tick = 0; tick < 150; ++tick) {
        rig.tick();
    }
    REQUIRE(rig.log.size() == 3);
    CHECK(rig.log[2].ends_with("(100 times so far)"));
}

TEST_CASE("two worlds of one registry share no clock, global or edit") {
    Rig rig;
    rig.start(R"({"globals": {"alarm": {"type": "int"}}, "root": {"type": "Run"}})");
    World other{rig.registry, rig.options};
    other.spawn(*other.load("main.tree.json"), {});
    rig.world().globals().set("alarm", 1);
    rig.edit(R"({"globals": {"alarm": {"type": "int"}}, "root": {"type": "Walk"}})");
    CHECK(rig.tick(2) == "+Walk");
    other.tick(1);
    CHECK(rig.take_trace() == "+Run");
    CHECK(other.now() == 1);
    CHECK(other.globals().get<int>("alarm") == 0);
}

TEST_CASE("agents with 16-byte entities tick in the order that agents() gives, through removals") {
    struct Handle {
        std::uint64_t index;
        std::vector<std::uint64_t>* ticked;
    };
    std::vector<std::uint64_t> ticked;
    Registry<Handle> registry;
    registry.action("Note", [](const Handle& handle) { handle.ticked->push_back(handle.index); });
    World world{registry};
    const std::string text = tree_of(R"({"type": "Note"})");
    const std::vector<TreeId> trees{*world.load_text("even", text), *world.load_text("odd", text)};
    std::vector<AgentId> agents(5);
    for (std::size_t index = 0; index < agents.size(); ++index) {
        agents[index] = world.spawn(trees[index % 2], {index, &ticked});
    }
    world.tick(1);
    CHECK(std::exchange(ticked, {}) == std::vector<std::uint64_t>{0, 1, 2, 3, 4});

    world.remove(agents[1]);
    world.remove(agents[3]);
    world.spawn(trees[0], {5, &ticked});
    world.set_tree(agents[0], trees[1]);
    world.tick(1);
    CHECK(std::exchange(ticked, {}) == std::vector<std::uint64_t>{0, 2, 5, 4});
    for (const AgentId agent : world.agents()) {
        ticked.push_back(world.entity(agent)->index);
    }
    CHECK(ticked == std::vector<std::uint64_t>{0, 2, 5, 4});
}

TEST_CASE("without seeds, agents choose differently from each other, and alike in every run") {
    const auto first_draws = [] {
        std::vector<double> draws;
        Rig rig;
        rig.registry.action("Draw", [&](Context& context) { draws.push_back(context.random()); });
        rig.start(tree_of(R"({"type": "Draw"})"));
        rig.world().spawn(rig.tree, {});
        rig.world().spawn(rig.tree, {}, {.seed = 0});
        rig.world().spawn(rig.tree, {}, {.seed = 0});
        rig.tick();
        return draws;
    };
    const std::vector<double> draws = first_draws();
    CHECK(draws.at(0) != draws.at(1));
    CHECK(draws.at(2) == draws.at(3));
    CHECK(draws == first_draws());
}

TEST_CASE_FIXTURE(Rig, "a callback reaches its world, wherever that has moved") {
    registry.action("Leave", [](Context& context) { context.world().remove(context.agent()); });
    start(tree_of(R"({"type": "Leave"})"));
    World<> moved = std::move(world());
    moved.tick(1);
    CHECK(moved.agent_count() == 0);
}

TEST_CASE_FIXTURE(Rig, "a tree's handle gives its path") {
    const TreeId loaded = *world().load_text("./ai\\guard.tree.json", tree_of(R"({"type": "Run"})"));
    CHECK(world().path(loaded) == "ai/guard.tree.json");
    CHECK(world().path({}).empty());
}

TEST_CASE_FIXTURE(Rig, "another world's tree is refused, though this one has as many") {
    start(tree_of(R"({"type": "Run"})"));
    Rig other;
    other.start(tree_of(R"({"type": "Walk"})"));
    CHECK_FALSE(world().spawn(other.tree, {}));
    CHECK(world().set_tree(agent, other.tree).error() == Error::UnknownTree);
}

TEST_CASE_FIXTURE(Rig, "a tree of the last level's world is refused by the next") {
    std::optional<World<>> level;
    for (int count = 0; count < 5; ++count) {
        level.emplace(registry, options);
        const TreeId own = *level->load_text("a", tree_of(R"({"type": "Run"})"));
        CHECK_FALSE(level->spawn(std::exchange(tree, own), {}));
    }
}

TEST_CASE_FIXTURE(Rig, "a tick takes any of the standard durations") {
    world().tick(std::chrono::nanoseconds{250'000'000});
    world().tick(std::chrono::duration<float>{0.5});
    world().tick_parallel(std::chrono::milliseconds{250}, [](std::size_t /*count*/, const auto& /*job*/) {});
    CHECK(world().now() == 1);
}

}  // namespace graft::testing
