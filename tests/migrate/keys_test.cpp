// Written values across edits: each is kept, or reported.
#include <algorithm>
#include <string>

#include "migrate/patching.hpp"

namespace graft::testing {
namespace {

/// The same declarations as keys and, with `g_` before each name, as globals.
std::string declaring(const std::string& keys) {
    const auto with_prefix = [&](const char* prefix) {
        std::string text;
        for (const char letter : keys) {
            text += letter == '$' ? std::string{prefix} : std::string{letter};
        }
        return text;
    };
    return R"({"root": {"type": "Run"}, "blackboard": {)" + with_prefix("") + R"(}, "globals": {)" +
           with_prefix("g_") + "}}";
}

void set_both(Rig& rig, const std::string& name, const std::string& value) {
    REQUIRE(static_cast<bool>(rig.keys().set_json(name, value)));
    REQUIRE(static_cast<bool>(rig.keys().set_json("g_" + name, value)));
}

std::string get_both(Rig& rig, const std::string& name) {
    const std::string own = rig.keys().get_json(name).value_or("no key");
    return own == rig.keys().get_json("g_" + name) ? own : "the key and the global differ";
}

bool names_both(const PatchNews& news, const std::string& name) {
    return contains(news.losses, "the key \"" + name + "\" is lost") &&
           contains(news.losses, "the global \"g_" + name + "\" is lost");
}

TEST_CASE_TEMPLATE("an int becomes a float, and a whole float an int", Game, ByReload, BySave) {
    Game game;
    game.start(
        declaring(R"("$health": {"type": "int"}, "$whole": {"type": "float"}, "$part": {"type": "float"},
                            "$huge": {"type": "float"}, "$word": {"type": "string"}, "$idle": {"type": "bool"})"));
    set_both(game, "health", "37");
    set_both(game, "whole", "-4.0");
    set_both(game, "part", "2.5");
    set_both(game, "huge", "1e19");
    set_both(game, "word", R"("7")");
    const PatchNews news = game.patch(declaring(
        R"("$health": {"type": "float"}, "$whole": {"type": "int"}, "$part": {"type": "int", "default": 9},
                     "$huge": {"type": "int"}, "$word": {"type": "int"}, "$idle": {"type": "int"})"));
    CHECK(get_both(game, "health") == "37.0");
    CHECK(get_both(game, "whole") == "-4");
    CHECK(get_both(game, "part") == "9");
    CHECK(get_both(game, "huge") == "0");
    for (const char* lost : {"part", "huge", "word"}) {
        CHECK(names_both(news, lost));
    }
    CHECK(std::ranges::count(news.losses, '\n') == 6);
}

TEST_CASE_TEMPLATE("a key's own name comes first, then its former names in order", Game, ByReload, BySave) {
    Game game;
    game.start(declaring(R"("$a": {"type": "int"}, "$b": {"type": "int"}, "$c": {"type": "int"},
                            "$idle": {"type": "int"}, "$empty": {"type": "int"})"));
    set_both(game, "a", "1");
    set_both(game, "b", "2");
    set_both(game, "c", "3");
    const PatchNews news = game.patch(declaring(R"(
        "$a": {"type": "int", "was": ["$b"]},
        "$copy": {"type": "float", "was": ["$never", "$idle", "$a", "$b"]},
        "$empty": {"type": "int", "was": ["$c"]},
        "$late": {"type": "int", "default": 8, "was": ["$empty"]})"));
    CHECK(get_both(game, "a") == "1");
    CHECK(get_both(game, "copy") == "1.0");
    CHECK(get_both(game, "empty") == "3");
    CHECK(get_both(game, "late") == "8");
    CHECK(names_both(news, "b"));
    CHECK(std::ranges::count(news.losses, '\n') == 2);
}

TEST_CASE_TEMPLATE("of many keys, the written ones move and the rest take their new defaults", Game, ByReload,
                   BySave) {
    constexpr int count = 150;
    const auto is_written = [](int number) { return number % 7 == 0 || number == count - 1; };
    // The edit gives each key the value of its mirror image, so the order of the moves is the reverse of the
    // keys'.
    std::string before;
    std::string after;
    for (int number = 0; number < count; ++number) {
        const std::string comma = number > 0 ? "," : "";
        before += comma + R"("$old)" + std::to_string(number) + R"(": {"type": "int"})";
        after += comma + R"("$new)" + std::to_string(number) +
                 R"(": {"type": "int", "default": -1, "was": ["$old)" + std::to_string(count - 1 - number) +
                 R"("]})";
    }
    Game game;
    game.start(declaring(before));
    for (int number = 0; number < count; ++number) {
        if (is_written(number)) {
            set_both(game, "old" + std::to_string(number), std::to_string(number));
        }
    }
    CHECK(game.patch(declaring(after)).losses.empty());
    for (int number = 0; number < count; ++number) {
        CAPTURE(number);
        CHECK(get_both(game, "new" + std::to_string(count - 1 - number)) ==
              std::to_string(is_written(number) ? number : -1));
    }
}

TEST_CASE_TEMPLATE("a former name that lives on is not copied again by later edits", Game, ByReload, BySave) {
    Game game;
    const std::string tree =
        declaring(R"("$gold": {"type": "int"}, "$coins": {"type": "int", "was": ["$gold"]})");
    game.start(tree);
    set_both(game, "gold", "7");
    CHECK(game.patch(tree + ' ').losses == "");
    CHECK(get_both(game, "coins") == "0");
    CHECK(game.patch(declaring(R"("$coins": {"type": "int", "was": ["$gold"]})")).losses == "");
    CHECK(get_both(game, "coins") == "7");
}

TEST_CASE_TEMPLATE("a lost key gets one warning that counts its agents, whatever its uses", Game, ByReload,
                   BySave) {
    Game game;
    const std::string mark = leaf_of("Set", R"(, "params": {"key": "seen", "value": true})");
    game.files->write("sub", tree_of(mark, R"("seen": {"type": "bool"})"));
    const std::string use = leaf_of("SubTree", R"(, "tree": "sub")");
    game.start(tree_of(parent_of("Sequence", {use, use})));
    game.world().spawn(game.tree, EntityId{2});
    game.tick();
    game.world().spawn(game.tree, EntityId{3});
    CHECK(
        game.patch(tree_of(leaf_of("Act")), "sub").losses ==
        R"(the written value of the key "seen" is lost for 2 agents, because its scope has no key of that name; )"
        R"(if it was renamed, give the old name in the new key's "was")"
        "\n");
}

TEST_CASE_TEMPLATE("more lost keys than a file may have warnings are all named", Game, ByReload, BySave) {
    Game game;
    std::string keys = R"("k0": {"type": "int"})";
    for (int index = 1; index < 300; ++index) {
        keys += ", \"k" + std::to_string(index) + R"(": {"type": "int"})";
    }
    game.start(tree_of(leaf_of("Run"), keys));
    for (int index = 0; index < 300; ++index) {
        game.keys().set("k" + std::to_string(index), index);
    }
    CHECK(std::ranges::count(game.patch(tree_of(leaf_of("Run"))).losses, '\n') == 300);
}

TEST_CASE_TEMPLATE("an alias and a subtree's own key never exchange values", Game, ByReload, BySave) {
    Game game;
    game.files->write(
        "sub",
        tree_of(parent_of("MemSequence",
                          {leaf_of("Set", R"(, "params": {"key": "inner", "value": 5})"), leaf_of("Run")}),
                R"("inner": {"type": "int"})"));
    const auto calling = [](const char* params) {
        return tree_of(leaf_of("SubTree", std::string{R"(, "tree": "sub", "params": )"} + params),
                       R"("outer": {"type": "int", "default": 1})");
    };
    const char* const alias = R"({"inner": {"key": "outer"}})";
    SUBCASE("an alias becomes a key") {
        game.start(calling(alias));
        game.tick();
        CHECK(game.patch(calling("{}")).losses == "");
        CHECK(game.keys().get_json("outer") == "5");
        CHECK(innermost_value(game, "inner") == "0");
    }
    SUBCASE("a key becomes an alias") {
        game.start(calling("{}"));
        game.tick();
        CHECK(contains(game.patch(calling(alias)).losses,
                       R"("inner" is lost for 1 agent, because that name now stands)"));
        CHECK(innermost_value(game, "inner") == "1");
    }
    CHECK(game.tick() == "Run");
}

TEST_CASE_TEMPLATE("a subtree whose file is renamed keeps its state by its id, or is reported", Game,
                   ByReload, BySave) {
    Game game;
    const std::string reward = tree_of(
        around("RunOnce",
               parent_of("Sequence",
                         {leaf_of("Act"), leaf_of("Set", R"(, "params": {"key": "paid", "value": 1})")})),
        R"("paid": {"type": "int"})");
    game.files->write("old", reward);
    game.files->write("new", reward);
    const auto rename_with = [&](const std::string& id) {
        game.start(tree_of(leaf_of("SubTree", R"(, "tree": "old")" + id)));
        CHECK(game.tick() == "Act");
        return game.patch(tree_of(leaf_of("SubTree", R"(, "tree": "new")" + id))).losses;
    };
    SUBCASE("with an id") {
        CHECK(rename_with(R"(, "id": "reward")") == "");
        CHECK(game.tick() == "");
    }
    SUBCASE("without") {
        const std::string losses = rename_with("");
        CHECK(contains(losses, R"(the memory of "RunOnce" is lost for 1 agent)"));
        CHECK(contains(losses, R"(the key "paid" is lost for 1 agent, because its "SubTree" is not kept)"));
        CHECK(game.tick() == "Act");
    }
}

TEST_CASE_TEMPLATE("a dropped node is reported only if it remembered something", Game, ByReload, BySave) {
    Game game;
    const std::string service =
        R"(, "services": [{"type": "Set", "interval": 9, "params": {"key": "n", "value": 1}}])";
    const std::string keys = R"("n": {"type": "int"})";
    const std::string cooling = around("Cooldown", leaf_of("Run", service), R"(, "params": {"seconds": 9})");
    game.start(tree_of(parent_of("MemSequence", {cooling, around("RunOnce", leaf_of("Act"))}), keys));
    game.tick();
    SUBCASE("a service that is gone") {
        CHECK(game.patch(tree_of(leaf_of("Walk"), keys)).losses == "");
    }
    SUBCASE("a service that is elsewhere") {
        CHECK(contains(game.patch(tree_of(leaf_of("Walk", service), keys)).losses,
                       R"(the timer of "Set" is lost)"));
    }
}

TEST_CASE_FIXTURE(Rig, "an edit by load_text tells of lost values, and one that is put off logs them") {
    const std::string with_gold = tree_of(leaf_of("Run"), R"("gold": {"type": "int"})");
    registry.action("Reload", [&] { world().reload(); });
    start(with_gold);
    keys().set("gold", 3);
    SUBCASE("load_text") {
        const LoadResult loaded = world().load_text("main.tree.json", tree_of(leaf_of("Run")));
        CHECK(static_cast<bool>(loaded));
        CHECK(contains(loaded.diagnostics().to_string(), R"("gold" is lost)"));
    }
    SUBCASE("from a callback") {
        world().spawn(*world().load_text("other", tree_of(leaf_of("Reload"))), EntityId{2});
        files->write("main.tree.json", tree_of(leaf_of("Run")));
        tick();
        CHECK(contains(log.at(0), R"("gold" is lost)"));
    }
}

}  // namespace
}  // namespace graft::testing
