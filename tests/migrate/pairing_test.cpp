// Which old node is which new one.
#include <cstdint>
#include <string>
#include <utility>

#include "migrate/patching.hpp"

namespace graft::testing {
namespace {

/// Do runs until it is halted, and Cast succeeds. Both trace their `what`.
void add_named_actions(Rig& rig) {
    const auto what = param<std::string>("what");
    const auto power = param<double>("power", {.default_value = 0});
    rig.registry.action(
        "Do",
        [&rig](Context& context, const std::string& name, double /*power*/) {
            rig.note((context.is_starting() ? "+" : "") + name);
            return Status::Running;
        },
        what, power);
    rig.registry.action(
        "Cast", [&rig](const std::string& name, double /*power*/) { rig.note(name); }, what, power);
}

std::string named(const char* type, const std::string& what, int power = 0) {
    return leaf_of(type,
                   R"(, "params": {"what": ")" + what + R"(", "power": )" + std::to_string(power) + '}');
}

std::string cooling(int seconds, const std::string& child, const std::string& more = {}) {
    return around("Cooldown", child, R"(, "params": {"seconds": )" + std::to_string(seconds) + '}' + more);
}

std::uint64_t hash_of_tree(const std::string& root) {
    Rig rig;
    rig.registry.action("Any", [] {}).accept_any_params();
    rig.start(tree_of(root));
    rig.tick();
    return rig.world().state_hash();
}

TEST_CASE("the state hash ignores notes, but not params, keys and literals' members with their names") {
    const auto machine = [](const std::string& note) {
        const std::string service = leaf_of("Set", R"(, "params": {"key": "n", "value": 1})" + note);
        return R"({"type": "StateMachine", "blackboard": {"n": {"type": "int")" + note +
               R"(}}, "services": [)" + service + R"(], "states": [{"name": "a", "child": )" +
               leaf_of("Run", note) + note + R"(, "transitions": [{"to": "a", "when": )" +
               leaf_of("Sees", note) + note + "}]}]" + note + '}';
    };
    CHECK(hash_of_tree(machine(R"(, "comment": "Idles.")")) == hash_of_tree(machine("")));
    CHECK(hash_of_tree(leaf_of("Run", R"(, "editor": {"x": 4}, "silence": ["empty-composite"])")) ==
          hash_of_tree(leaf_of("Run")));
    for (const auto& [opening, closing] :
         {std::pair{R"(, "params": {"comment": )", "}"},
          {R"(, "params": {"data": [{"editor": )", "}]}"},
          {R"(, "params": {"data": {"children": [{"disabled": true, "x": )", "}]}}"},
          {R"(, "blackboard": {"comment": {"type": "int", "was": ["k)", R"("]}})"}}) {
        CHECK(hash_of_tree(leaf_of("Any", opening + std::string{"1"} + closing)) !=
              hash_of_tree(leaf_of("Any", opening + std::string{"2"} + closing)));
    }
}

TEST_CASE_TEMPLATE("an edit of notes alone leaves an agent at its step", Game, ByReload, BySave) {
    Game game;
    add_named_actions(game);
    const auto caller = [](const std::string& note) {
        const std::string three = R"(, "params": {"ticks": 3})";
        return tree_of(parent_of("MemSequence", {leaf_of("WaitTicks", three + note), named("Cast", "knock"),
                                                 leaf_of("WaitTicks", three), leaf_of("Run", note)}));
    };
    game.start(caller(""));
    game.tick();
    game.patch(caller(R"(, "comment": "Plucks up courage.", "editor": [1])"));
    CHECK(game.tick() == "");
    CHECK(game.tick() == "knock");
}

TEST_CASE_TEMPLATE("a tuned action goes on when one of its type is inserted before it", Game, ByReload,
                   BySave) {
    Game game;
    add_named_actions(game);
    game.start(tree_of(parent_of("MemSequence", {named("Do", "climb", 2)})));
    game.tick();
    game.patch(tree_of(parent_of("MemSequence", {named("Do", "drink", 9), named("Do", "climb", 3)})));
    CHECK(game.tick() == "climb");
}

TEST_CASE_TEMPLATE("a pause stays with the branch that is most alike, however deep the likeness", Game,
                   ByReload, BySave) {
    Game game;
    add_named_actions(game);
    const auto spell = [](const std::string& what, int power) {
        std::string node = named("Cast", what, power);
        for (int level = 0; level < 40; ++level) {
            node = around("ForceSuccess", node);
        }
        return cooling(60, node);
    };
    game.start(tree_of(parent_of("Selector", {spell("meteor", 50), named("Cast", "idle")})));
    CHECK(game.tick() == "meteor");
    CHECK(game.patch(tree_of(parent_of("Selector",
                                       {spell("heal", 3), spell("meteor", 55), named("Cast", "idle")})))
              .losses == "");
    CHECK(game.tick() == "heal");
    CHECK(game.tick() == "idle");
}

TEST_CASE_TEMPLATE("siblings that are equally alike pair in order", Game, ByReload, BySave) {
    Game game;
    add_named_actions(game);
    game.start(tree_of(parent_of("MemSequence", {named("Do", "a", 1), named("Do", "b", 2)})));
    game.tick();
    game.patch(tree_of(parent_of("MemSequence", {named("Do", "c", 3), named("Do", "d", 4)})));
    CHECK(game.tick() == "c");
}

TEST_CASE_TEMPLATE("states pair by name, and else by a former name", Game, ByReload, BySave) {
    Game game;
    const auto machine = [](const std::string& states) {
        return tree_of(leaf_of("StateMachine", R"(, "states": [)" + states + ']'));
    };
    const std::string renamed =
        R"({"name": "idle"}, {"name": "pursue", "was": ["x", "hunt"], "child": {"type": "Run"}})";
    game.start(machine(R"({"name": "hunt", "child": {"type": "Run"}, "exit": {"type": "Act"}})"));
    game.tick();
    SUBCASE("the name is gone") {
        CHECK(game.patch(machine(renamed)).stopped == "");
        CHECK(game.halts == "");
        CHECK(game.tick() == "Run");
        CHECK(game.world().states(game.agent) == Lines{"pursue"});
    }
    SUBCASE("the name remains") {
        game.patch(machine(renamed + R"(, {"name": "hunt"})"));
        game.tick();
        CHECK(game.world().states(game.agent) == Lines{"hunt"});
    }
}

TEST_CASE_TEMPLATE("a node that moves with its id is halted, but keeps what outlasts a run", Game, ByReload,
                   BySave) {
    Game game;
    add_named_actions(game);
    const std::string count =
        leaf_of("Set", R"(, "interval": 99, "params": {"key": "n", "value": {"expr": "n + 1"}})");
    const std::string branch = parent_of(
        "MemSelector", {around("ForceFailure", cooling(60, named("Cast", "meteor"))), leaf_of("Run")},
        R"(, "id": "fight", "blackboard": {"n": {"type": "int"}}, "services": [)" + count + ']');
    game.start(tree_of(parent_of("Parallel", {branch, parent_of("Parallel", {leaf_of("Walk")})})));
    CHECK(game.tick() == "meteor +Run +Walk");
    // The selector in its old place has no id, and must not be taken for it.
    const PatchNews news =
        game.patch(tree_of(parent_of("Parallel", {parent_of("MemSelector", {leaf_of("Act")}),
                                                  parent_of("Parallel", {branch, leaf_of("Walk")})})));
    CHECK(news.losses == "");
    CHECK(news.stopped == "Run ");
    CHECK(game.halts == (Game::calls_halt ? "-Run" : ""));
    CHECK(game.tick() == "Act +Run Walk");
    CHECK(innermost_value(game, "n") == "1");
}

TEST_CASE_TEMPLATE("an id moves only within one use of its file", Game, ByReload, BySave) {
    Game game;
    const std::string once = around("RunOnce", leaf_of("Act"), R"(, "id": "once")");
    game.files->write("sub", tree_of(once));
    game.start(tree_of(once));
    CHECK(game.tick() == "Act");
    CHECK(contains(game.patch(tree_of(leaf_of("SubTree", R"(, "tree": "sub")"))).losses, "RunOnce"));
    CHECK(game.tick() == "Act");
}

// A search that grew with the square of these sizes would take hours.
TEST_CASE_FIXTURE(ByReload, "thousands of siblings that are all tuned, or all wrapped, are all kept") {
    constexpr int count = 4000;
    add_named_actions(*this);
    const auto crowd = [](int power, const char* wrapper, Lines children) {
        for (int index = 0; index < count; ++index) {
            const std::string action = named("Do", index % 2 == 0 ? "same" : std::to_string(index), power);
            children.push_back(wrapper != nullptr ? around(wrapper, action) : action);
        }
        return tree_of(parent_of("Parallel", children));
    };
    start(crowd(1, nullptr, {}));
    tick();
    const std::string going_on = tick();
    patch(crowd(2, nullptr, {named("Do", "new")}));
    CHECK(tick() == "+new " + going_on);
    CHECK(patch(crowd(2, "Repeat", {})).stopped == "Do ");
    CHECK(tick() == going_on);
    CHECK(patch(crowd(2, nullptr, {})).stopped == "");
}

TEST_CASE_FIXTURE(ByReload, "deep chains of one type, each with many readings, are all kept") {
    const auto chains = [](int depth, int count) {
        std::string chain = leaf_of("Run");
        for (int level = 0; level < depth; ++level) {
            chain = around("Repeat", chain,
                           R"(, "params": {"count": )" + std::to_string(count + (level % 3)) + '}');
        }
        return tree_of(parent_of("Parallel", Lines(12, chain)));
    };
    start(chains(240, 5));
    tick();
    const std::string going_on = tick();
    CHECK(patch(chains(246, 6)).stopped == "");
    CHECK(tick() == going_on);
    CHECK(patch(chains(243, 5)).stopped == "");
    CHECK(tick() == going_on);
}

}  // namespace
}  // namespace graft::testing
