// Putting parents around a node, and taking them away.
#include <string>

#include "migrate/patching.hpp"

namespace graft::testing {
namespace {

/// A decorator of the game's, with a State that is not plain bytes.
struct HoldToken {
    Rig* rig = nullptr;

    struct State {
        std::string token;
        void serialize(Archive& archive) { archive.value(token); }
    };

    void start(State& state) const {
        state.token = "a token whose name is too long to be inline";
        rig->note("take");
    }
    static Status tick(Child child, const State& state) {
        return state.token.empty() ? Status::Failure : child.tick();
    }
    void halt() const { rig->note("give"); }
};

std::string after_act(const std::string& node) {
    return tree_of(parent_of("MemSequence", {leaf_of("Act"), node}), R"("patience": {"type": "float"})");
}

TEST_CASE_TEMPLATE("a new limit around a running action is read, and counts, from the patch", Game, ByReload,
                   BySave) {
    Game game;
    game.start(after_act(leaf_of("Walk")));
    game.keys().set("patience", 0.25);
    game.tick(5);
    const std::string limited = around("LimitTime", around("Inverter", leaf_of("Walk")),
                                       R"(, "params": {"seconds": {"key": "patience"}})");
    CHECK(game.patch(after_act(limited)).stopped == "");
    game.keys().set("patience", 99.0);
    CHECK(game.tick() == "Walk");
    CHECK(game.tick() == "Walk");
    CHECK(game.tick() == "-Walk");
    CHECK(game.status() == Status::Failure);
}

TEST_CASE_TEMPLATE("a game's decorator starts when it is put around a running node, and stops alone", Game,
                   ByReload, BySave) {
    Game game;
    game.registry.template decorator<HoldToken>("HoldToken", {&game});
    game.start(after_act(leaf_of("Walk")));
    game.tick();
    game.patch(after_act(around("HoldToken", around("Repeat", around("HoldToken", leaf_of("Walk"))))));
    CHECK(game.halts == "take take");
    CHECK(game.tick() == "Walk");
    const PatchNews news = game.patch(after_act(leaf_of("Walk")));
    CHECK(news.stopped == "HoldToken HoldToken ");
    CHECK(news.stopped_builtin_parents == "Repeat ");
    CHECK(game.halts == (Game::calls_halt ? "give give" : ""));
    CHECK(game.tick() == "Walk");
}

TEST_CASE_TEMPLATE("every running node that is dropped is reported, actions first", Game, ByReload, BySave) {
    Game game;
    game.registry.template decorator<HoldToken>("HoldToken", {&game});
    game.start(after_act(around("HoldToken", parent_of("Parallel", {around("Inverter", leaf_of("Walk"))}))));
    game.tick();
    const PatchNews news = game.patch(after_act(leaf_of("Run")));
    CHECK(news.stopped == "Walk HoldToken ");
    CHECK(news.stopped_builtin_parents == "Parallel Inverter ");
    CHECK(game.halts == (Game::calls_halt ? "-Walk give" : ""));
}

TEST_CASE_TEMPLATE("a root is wrapped in a sequence of its own type, which resumes at it", Game, ByReload,
                   BySave) {
    Game game;
    const std::string inner = parent_of("MemSequence", {leaf_of("Act"), leaf_of("Walk")});
    game.start(tree_of(inner));
    game.tick();
    game.patch(tree_of(parent_of("MemSequence", {leaf_of("Run"), inner})));
    CHECK(game.tick() == "Walk");
    game.patch(tree_of(inner));
    CHECK(game.tick() == "Walk");
}

TEST_CASE_TEMPLATE("of two cooldowns, the one that is unchanged keeps the pause", Game, ByReload, BySave) {
    Game game;
    const std::string slow = around("Cooldown", leaf_of("Act"), R"(, "params": {"seconds": 60})");
    game.start(tree_of(slow));
    CHECK(game.tick() == "Act");
    game.patch(tree_of(around("Cooldown", slow, R"(, "params": {"seconds": 1})")));
    CHECK(game.tick(5) == "");
}

TEST_CASE_TEMPLATE("a reading without wrapping holds among equals", Game, ByReload, BySave) {
    Game game;
    const auto wait = [](int ticks) {
        return leaf_of("WaitTicks", R"(, "params": {"ticks": )" + std::to_string(ticks) + '}');
    };
    game.start(tree_of(parent_of("MemSequence", {wait(9), leaf_of("Walk")})));
    game.tick();
    game.patch(tree_of(parent_of("MemSequence", {around("Inverter", wait(9)), wait(2), leaf_of("Walk")})));
    CHECK(game.tick() == "+Walk");
}

TEST_CASE_TEMPLATE("a node whose parent changes type, or that is unlike, was not only wrapped", Game,
                   ByReload, BySave) {
    Game game;
    const std::string waiting = leaf_of("WaitTicks", R"(, "params": {"ticks": 9})");
    game.start(after_act(around("Inverter", waiting)));
    game.tick();
    SUBCASE("another parent") {
        CHECK(game.patch(after_act(around("Repeat", waiting))).stopped == "WaitTicks ");
    }
    SUBCASE("another node") {
        CHECK(game.patch(after_act(leaf_of("WaitTicks", R"(, "params": {"ticks": 3})"))).stopped ==
              "WaitTicks ");
    }
    CHECK(game.tick() == "Act");
}

TEST_CASE_TEMPLATE("a picker stays with a child that is wrapped, and knows those it has tried", Game,
                   ByReload, BySave) {
    Game game;
    const auto picking = [](const std::string& first, const std::string& second) {
        return tree_of(parent_of("PrioritySelector", {first, second}));
    };
    const std::string waiting = R"(, "params": {"ticks": 3})";
    const std::string plain =
        picking(leaf_of("Sees", R"(, "weight": 2)"), around("LimitTicks", leaf_of("Walk"), waiting));
    game.start(plain);
    CHECK(game.tick() == "Sees +Walk");
    game.patch(picking(around("Repeat", leaf_of("Sees"), R"(, "weight": 2)"),
                       around("RunOnce", around("LimitTicks", leaf_of("Walk"), waiting))));
    CHECK(game.tick() == "Walk");
    game.patch(plain);
    CHECK(game.tick() == "Walk");
    CHECK(game.tick() == "-Walk");
    CHECK(game.status() == Status::Failure);
}

TEST_CASE_TEMPLATE("of children that ran side by side and are put in one sequence, the first goes on", Game,
                   ByReload, BySave) {
    Game game;
    game.start(tree_of(parent_of("Parallel", {leaf_of("Run"), leaf_of("Walk")})));
    game.tick();
    CHECK(game.patch(tree_of(parent_of("Parallel",
                                       {parent_of("MemSequence", {leaf_of("Run"), leaf_of("Walk")})})))
              .stopped == "Walk ");
    CHECK(game.halts == (Game::calls_halt ? "-Walk" : ""));
    CHECK(game.tick() == "Run");
}

TEST_CASE_TEMPLATE("a composite that remembers its place follows a sequence that is dissolved", Game,
                   ByReload, BySave) {
    Game game;
    game.start(tree_of(
        parent_of("ResumingSequence", {parent_of("MemSequence", {leaf_of("Act"), leaf_of("Walk")})})));
    game.tick();
    game.patch(tree_of(parent_of("ResumingSequence", {leaf_of("Act"), leaf_of("Walk")})));
    CHECK(game.tick() == "Walk");
}

}  // namespace
}  // namespace graft::testing
