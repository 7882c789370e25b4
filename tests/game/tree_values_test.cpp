#include <doctest/doctest.h>

#include "game/game_trees.hpp"

namespace graft::testing::terse {

namespace {

const std::string use_keys = R"("use": {"type": "tree"}, "n": {"type": "int"})";
const std::string run_use = R"({"type": "SubTree", "tree": {"key": "use"}, "params": {"n": {"key": "n"}}})";
const std::string guarded_walk = list("MemSequence", {holds("n > 0"), walk}, R"("abort": "both")");

/// The files "run" and "walk" run those actions.
struct Objects : Rig {
    explicit Objects(const std::string& root = run_use) {
        files->write("run", tree_of(run, use_keys));
        files->write("walk", tree_of(walk));
        start(tree_of(root, use_keys));
    }
    std::string use(const std::string& path) {
        REQUIRE(keys().set("use", TreePath{path}));
        return tick();
    }
};

TEST_CASE("a SubTree runs the tree in its key, and halts the old one first when that changes") {
    Objects rig;
    CHECK(rig.tick().empty());
    CHECK(rig.status() == Status::Failure);
    CHECK(rig.use("run") == "+Run");
    CHECK(rig.use("run") == "Run");
    CHECK(rig.use("walk") == "-Run +Walk");
    CHECK(rig.use("") == "-Walk");
    CHECK(rig.status() == Status::Failure);
    CHECK(rig.log.empty());
    CHECK(rig.world().tree(rig.agent) == rig.tree);
    CHECK(rig.world().trees() == std::vector{rig.tree});
}

TEST_CASE("a tree that a node puts in the key starts on the next tick, and takes its params by name") {
    Objects rig{list("MemSequence", {leaf("Set", R"("key": "use", "value": "parts/count")"), run_use, act})};
    rig.files->write("parts/count", tree_of(assign("n", "n + 7"), R"("n": {"type": "int"})"));
    CHECK(rig.tick().empty());
    CHECK(rig.tick() == "Act");
    CHECK(rig.keys().get<int>("n") == 7);
    CHECK(rig.tick() == "Act");
}

TEST_CASE("a tree that is missing, broken or does not fit fails with a message, until it is repaired") {
    Objects rig;
    rig.files->write("broken", tree_of(R"({"type": "Rnu"})"));
    rig.files->write("misfit", tree_of(run, R"("n": {"type": "bool"})"));
    rig.files->write("loop", tree_of(use("main.tree.json")));
    const std::vector<std::pair<std::string, std::string>> table{
        {"gone", "cannot read"},
        {"misfit", R"("n" needs a key of the type bool)"},
        {"loop", "would reach itself"},
        {"main.tree.json", "would reach itself"},
        {"broken", R"(did you mean "Run"?)"}};
    for (const auto& row : table) {
        rig.log.clear();
        REQUIRE(rig.use("walk") == "+Walk");
        CHECK(rig.use(row.first) == "-Walk");
        rig.tick();
        CHECK(rig.status() == Status::Failure);
        REQUIRE(rig.log.size() == 1);
        CHECK_MESSAGE(contains(rig.log[0], "cannot run the tree \"" + row.first), rig.log[0]);
        CHECK_MESSAGE(contains(rig.log[0], row.second), rig.log[0]);
    }
    rig.edit(tree_of(run), "broken");
    CHECK(rig.tick() == "+Run");
}

TEST_CASE("a mod's text can be handed over, and a tree in a key can run another from its own") {
    Objects rig;
    REQUIRE(rig.world().load_text(
        "mod", tree_of(run_use, R"("use": {"type": "tree", "default": "run"}, "n": {"type": "int"})")));
    CHECK(rig.use("mod") == "+Run");
    save_and_load(rig);
    CHECK(rig.tick() == "Run");
}

TEST_CASE("an edit of either file keeps what runs, even if the SubTree's place among others changes") {
    Objects rig;
    rig.use("run");
    CHECK(rig.edit(tree_of(around("ForceSuccess", run), use_keys), "run").halted().empty());
    CHECK(rig.tick() == "Run");
    const std::string other = R"({"type": "SubTree", "tree": {"key": "other"}})";
    const SaveResult save = rig.world().save();
    CHECK(
        rig.edit(tree_of(list("MemSelector", {other, run_use}), use_keys + R"(, "other": {"type": "tree"})"))
            .halted()
            .empty());
    CHECK(rig.tick() == "Run");
    CHECK(rig.world().load_save(save.bytes()).interrupted().empty());
    CHECK(rig.tick() == "Run");
}

TEST_CASE("an edit that no longer fits is refused while an agent has the tree, and not afterwards") {
    Objects rig;
    rig.use("run");
    const std::string retyped = tree_of(run_use, R"("use": {"type": "tree"}, "n": {"type": "float"})");
    CHECK_FALSE(rig.edit(retyped));
    CHECK(rig.tick() == "Run");
    rig.use("walk");
    CHECK(rig.edit(retyped));
}

TEST_CASE("a save whose handed-over tree is gone lists what was running in it") {
    Objects rig;
    rig.use("run");
    Rig patched;
    patched.files->write("main.tree.json", tree_of(run_use, use_keys));
    const LoadSaveResult loaded = patched.world().load_save(rig.world().save().bytes());
    CHECK(loaded.interrupted().size() == 1);
    patched.tick();
    CHECK(contains(patched.log.at(0), R"(cannot run the tree "run")"));
}

TEST_CASE("a guard inside the tree is watched") {
    Objects rig{list("MemSelector", {run_use, run})};
    rig.files->write("guarded", tree_of(guarded_walk, use_keys));
    CHECK(rig.use("guarded") == "+Run");
    rig.keys().set("n", 1);
    CHECK(rig.tick() == "-Run +Walk");
}

TEST_CASE("a shared key or a global hands a tree to all who read it") {
    for (const std::string field : {"shared", "globals"}) {
        Rig rig;
        rig.files->write("run", tree_of(run));
        rig.start(file_of(R"({"type": "SubTree", "tree": {"key": "order"}})", "",
                          '"' + field + R"(": {"order": {"type": "tree"}})"),
                  {.group = GroupId{1}});
        rig.world().spawn(rig.tree, {}, {.group = GroupId{1}});
        rig.tick();
        rig.keys().set("order", TreePath{"run"});
        CHECK(rig.tick() == "+Run +Run");
    }
}

TEST_CASE("an agent with a handed-over tree still counts as one of its own tree") {
    Objects rig{
        list("Parallel", {run_use, list("MemSequence", {leaf("WaitEvent", R"("event": "Go")"), act})})};
    rig.use("run");
    rig.world().broadcast(rig.tree, "Go");
    CHECK(rig.tick() == "Run Act");
    CHECK(rig.world().unload(rig.tree).error() == Error::TreeInUse);
    rig.world().remove(rig.agent);
    CHECK(rig.world().unload(rig.tree));
}

TEST_CASE("an observer is told of the new outline, and a halt of the reason") {
    struct Follower : Observer {
        void on_outline_changed(AgentId agent, std::span<const NodeIndex> /*kept*/) override {
            last_types.push_back(world()->outline_of(agent).nodes().back().type());
        }
        void on_trace(const Trace& trace) override { reasons.push_back(trace.halt_reason()); }
        Lines last_types;
        std::vector<HaltReason> reasons;
    };
    Objects rig;
    Follower follower;
    rig.world().add_observer(follower);
    follower.watch(rig.agent);
    rig.use("run");
    rig.use("walk");
    CHECK(follower.last_types == Lines{"Run", "Walk"});
    CHECK(follower.reasons ==
          std::vector{HaltReason::Preempted, HaltReason::Replaced, HaltReason::Preempted});
}

TEST_CASE("a SubTree's key must hold a tree") {
    check_roots({{R"({"type": "SubTree", "tree": {"key": @"n"}})", {"needs a key of the type tree"}}},
                use_keys);
}

}  // namespace

}  // namespace graft::testing::terse
