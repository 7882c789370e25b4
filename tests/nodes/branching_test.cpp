// IfElse, ParallelThreshold, ResumingSequence, RunOnce, and the options of the limits.
#include <string>
#include <tuple>

#include "support/rig.hpp"
#include "world/core/world_core.hpp"

namespace graft::testing {
namespace {

const std::string sees_node = R"({"type": "Sees"})";
const std::string act_node = R"({"type": "Act"})";
const std::string run_node = R"({"type": "Run"})";
const std::string walk_node = R"({"type": "Walk"})";
const std::string failing_node = R"({"type": "AlwaysFailure"})";
const std::string two_ticks_node = R"({"type": "WaitTicks", "params": {"ticks": 2}})";

/// `fields` go before the children, and end in a comma.
std::string parent_of(const std::string& type, const std::string& fields, const Lines& children) {
    std::string list;
    for (const std::string& child : children) {
        list += (list.empty() ? "" : ", ") + child;
    }
    return R"({"type": ")" + type + R"(", )" + fields + R"("children": [)" + list + "]}";
}

/// Moves the rig's agent, through a save, to a rig that has the same tree.
void move_through_save(Rig& from, Rig& to, const std::string& text) {
    to.files->write("main.tree.json", text);
    REQUIRE(to.world().load_save(from.world().save().bytes()).message() == "");
    to.agent = from.agent;
}

TEST_CASE("IfElse stays with the branch that its test chose") {
    Rig rig;
    rig.start(tree_of(parent_of("IfElse", "", {sees_node, run_node, walk_node})));
    CHECK(rig.tick() == "Sees +Walk");
    rig.sees = true;
    CHECK(rig.tick() == "Walk");
}

TEST_CASE("IfElse waits for a test that runs, and never falls from a failed branch into the next") {
    Rig rig;
    rig.start(tree_of(parent_of("IfElse", "", {two_ticks_node, failing_node, walk_node})));
    CHECK(rig.tick() == "");
    CHECK(rig.status() == Status::Running);
    CHECK(rig.tick() == "");
    CHECK(rig.status() == Status::Failure);
}

TEST_CASE("IfElse tries its pairs in order, and fails with no branch to take") {
    Rig rig;
    rig.start(tree_of(parent_of("IfElse", "", {failing_node, run_node, sees_node, act_node})));
    CHECK(rig.tick() == "Sees");
    CHECK(rig.status() == Status::Failure);
    rig.sees = true;
    CHECK(rig.tick() == "Sees Act");
    CHECK(rig.status() == Status::Success);
}

TEST_CASE("an IfElse that tests again halts the old branch before it starts the new") {
    for (const std::string fields : {R"("params": {"reactive": true}, )", R"("abort": "self", )"}) {
        Rig rig;
        rig.start(tree_of(parent_of("IfElse", fields, {sees_node, run_node, walk_node})));
        CHECK(rig.tick() == "Sees +Walk");
        CHECK(rig.tick() == "Sees Walk");
        rig.sees = true;
        CHECK(rig.tick() == "Sees -Walk +Run");
    }
}

TEST_CASE("IfElse keeps its branch through a reload and a save, until its test is replaced") {
    Rig rig;
    rig.start(tree_of(parent_of("IfElse", "", {sees_node, run_node, walk_node})));
    CHECK(rig.tick() == "Sees +Walk");
    const std::string edited = tree_of(parent_of("IfElse", "", {sees_node, act_node, walk_node}));
    REQUIRE(rig.edit(edited));
    Rig later;
    move_through_save(rig, later, edited);
    later.sees = true;
    CHECK(later.tick() == "Walk");
    REQUIRE(
        later.edit(tree_of(parent_of("IfElse", "", {R"({"type": "AlwaysSuccess"})", act_node, walk_node}))));
    CHECK(later.tick() == "-Walk Act");
}

TEST_CASE("ParallelThreshold ends as soon as its result is known") {
    const auto outcome = [](const std::string& params, const Lines& children) {
        Rig rig;
        rig.start(tree_of(parent_of("ParallelThreshold", R"("params": {)" + params + "}, ", children)));
        const std::string trace = rig.tick();
        return trace + " => " + std::string{to_string(rig.status())};
    };
    CHECK(outcome(R"("successes": 2)", {act_node, run_node, act_node, walk_node}) ==
          "Act +Run Act -Run => success");
    CHECK(outcome(R"("successes": 2)", {sees_node, run_node, act_node}) == "Sees +Run Act => running");
    CHECK(outcome(R"("successes": 2)", {sees_node, sees_node, act_node}) == "Sees Sees => failure");
    CHECK(outcome(R"("successes": 1, "failures": 1)", {run_node, sees_node, act_node}) ==
          "+Run Sees -Run => failure");
    CHECK(outcome(R"("successes": 2)", {act_node}) == " => failure");
    CHECK(outcome("", {act_node, act_node}) == "Act Act => success");
    CHECK(outcome(R"("wait_for_all": true)", {sees_node, run_node}) == "Sees +Run => running");
    CHECK(outcome(R"("wait_for_all": true)", {sees_node, act_node}) == "Sees Act => failure");
}

TEST_CASE("ParallelThreshold keeps its count through a save, and a new threshold applies at once") {
    const auto wanting = [](const std::string& successes) {
        return tree_of(parent_of("ParallelThreshold", R"("params": {"successes": )" + successes + "}, ",
                                 {run_node, act_node}));
    };
    Rig rig;
    rig.start(wanting("2"));
    CHECK(rig.tick() == "+Run Act");
    Rig later;
    move_through_save(rig, later, wanting("2"));
    CHECK(later.tick() == "Run");
    REQUIRE(later.edit(wanting("1")));
    CHECK(later.tick() == "-Run");
    CHECK(later.status() == Status::Success);
}

TEST_CASE("ParallelThreshold with abort self counts only a predicate's latest answer") {
    Rig rig;
    rig.sees = true;
    rig.start(tree_of(parent_of("ParallelThreshold", R"("abort": "self", )", {two_ticks_node, sees_node})));
    CHECK(rig.tick() == "Sees");
    rig.sees = false;
    CHECK(rig.tick() == "Sees");
    CHECK(rig.status() == Status::Failure);
}

TEST_CASE("ResumingSequence keeps its place through failure, reload and save, but not a reset") {
    Rig rig;
    rig.start(tree_of(parent_of("ResumingSequence", "", {act_node, sees_node})));
    CHECK(rig.tick() == "Act Sees");
    CHECK(rig.tick() == "Sees");
    const std::string edited =
        tree_of(parent_of("ResumingSequence", "", {two_ticks_node, act_node, sees_node}));
    REQUIRE(rig.edit(edited));
    Rig later;
    move_through_save(rig, later, edited);
    later.sees = true;
    CHECK(later.tick() == "Sees");
    CHECK(later.status() == Status::Success);
    CHECK(later.tick() == "");
    std::ignore = rig.world().reset(rig.agent);
    CHECK(rig.tick() == "");
}

TEST_CASE("ResumingSequence goes on where it was halted") {
    Rig rig;
    rig.start(tree_of(
        parent_of("Selector", "", {sees_node, parent_of("ResumingSequence", "", {act_node, walk_node})})));
    CHECK(rig.tick() == "Sees Act +Walk");
    rig.sees = true;
    CHECK(rig.tick() == "Sees -Walk");
    rig.sees = false;
    CHECK(rig.tick() == "Sees +Walk");
}

TEST_CASE("a paced ResumingSequence starts one child a tick, and abort self tests what it has passed") {
    Rig rig;
    rig.sees = true;
    rig.start(tree_of(parent_of("ResumingSequence", R"("abort": "self", "params": {"paced": true}, )",
                                {sees_node, two_ticks_node, run_node})));
    CHECK(rig.tick() == "Sees");
    CHECK(rig.tick() == "Sees");
    CHECK(rig.tick() == "Sees +Run");
    rig.sees = false;
    CHECK(rig.tick() == "Sees -Run");
    CHECK(rig.status() == Status::Failure);
}

TEST_CASE("RunOnce repeats its child's first result, through a save, until a reset") {
    const std::string text = tree_of(R"({"type": "RunOnce", "child": {"type": "Sees"}})");
    Rig rig;
    rig.start(text);
    CHECK(rig.tick() == "Sees");
    Rig later;
    move_through_save(rig, later, text);
    later.sees = true;
    CHECK(later.tick() == "");
    CHECK(later.status() == Status::Failure);
    std::ignore = later.world().reset(later.agent);
    CHECK(later.tick() == "Sees");
    CHECK(later.tick() == "");
    CHECK(later.status() == Status::Success);
}

TEST_CASE("a run that is halted does not use up RunOnce or LimitRuns") {
    for (const std::string head : {R"("RunOnce")", R"("LimitRuns", "params": {"count": 1})"}) {
        Rig rig;
        rig.start(tree_of(parent_of("Selector", "",
                                    {sees_node, R"({"type": )" + head + R"(, "child": {"type": "Run"}})"})));
        CHECK(rig.tick() == "Sees +Run");
        rig.sees = true;
        CHECK(rig.tick() == "Sees -Run");
        rig.sees = false;
        CHECK(rig.tick() == "Sees +Run");
    }
}

TEST_CASE("a guard below RunOnce or LimitRuns interrupts only while there is a run left") {
    const std::string guarded =
        parent_of("MemSequence", R"("abort": "lower_priority", )", {sees_node, act_node, failing_node});
    Rig rig;
    rig.start(tree_of(parent_of(
        "MemSelector", "",
        {R"({"type": "RunOnce", "child": )" + guarded + "}",
         R"({"type": "LimitRuns", "params": {"count": 2}, "child": )" + guarded + "}", walk_node})));
    CHECK(rig.tick() == "Sees Sees +Walk");
    rig.sees = true;
    CHECK(rig.tick() == "Sees -Walk Sees Act +Walk");
    rig.sees = false;
    CHECK(rig.tick() == "Walk");
}

TEST_CASE("LimitRuns can count only successes, or only failures") {
    for (const bool counted : {true, false}) {
        Rig rig;
        rig.start(tree_of(R"({"type": "LimitRuns", "params": {"count": 1, "counts": ")" +
                          std::string{counted ? "successes" : "failures"} +
                          R"("}, "child": {"type": "Sees"}})"));
        rig.sees = !counted;
        CHECK(rig.tick() == "Sees");
        CHECK(rig.tick() == "Sees");
        rig.sees = counted;
        CHECK(rig.tick() == "Sees");
        CHECK(rig.tick() == "");
    }
}

TEST_CASE("ParallelThreshold with tick_all ticks every child, and the first to decide gives the result") {
    Rig rig;
    rig.start(tree_of(parent_of("ParallelThreshold",
                                R"("params": {"successes": 1, "failures": 1, "tick_all": true}, )",
                                {act_node, sees_node, run_node})));
    CHECK(rig.tick() == "Act Sees +Run -Run");
    CHECK(rig.status() == Status::Success);
}

TEST_CASE("LimitTime with last_tick ticks its child when the time is up, and lets it finish then") {
    const auto limited = [](const std::string& child) {
        return tree_of(R"({"type": "LimitTime", "params": {"seconds": 0.1, "last_tick": true}, "child": )" +
                       child + "}");
    };
    Rig endless;
    endless.start(limited(run_node));
    CHECK(endless.tick() == "+Run");
    CHECK(endless.tick() == "Run -Run");
    CHECK(endless.status() == Status::Failure);

    Rig timely;
    timely.start(limited(two_ticks_node));
    timely.tick();
    timely.tick();
    CHECK(timely.status() == Status::Success);
}

TEST_CASE("A Cooldown that begins at a finish pauses after a child that fails at once") {
    Rig rig;
    rig.start(tree_of(
        R"({"type": "Cooldown", "params": {"seconds": 0.2, "begins": "finish"}, "child": {"type": "Sees"}})"));
    CHECK(rig.tick() == "Sees");
    CHECK(rig.tick() == "");
    CHECK(rig.tick() == "Sees");
}

TEST_CASE("LimitRuns fails once its runs are spent, and a reload can grant more") {
    const auto allowing = [](const std::string& count) {
        return tree_of(R"({"type": "LimitRuns", "params": {"count": )" + count +
                       R"(}, "child": {"type": "Act"}})");
    };
    Rig rig;
    rig.start(allowing("2"));
    CHECK(rig.tick() == "Act");
    CHECK(rig.tick() == "Act");
    CHECK(rig.tick() == "");
    CHECK(rig.status() == Status::Failure);
    REQUIRE(rig.edit(allowing("3")));
    CHECK(rig.tick() == "Act");
    CHECK(rig.tick() == "");
}

TEST_CASE("an agent sleeps through a wait below all of these") {
    Rig rig;
    rig.start(tree_of(R"({"type": "IfElse", "params": {"reactive": true}, "children": [
        {"type": "Check", "params": {"expr": "true"}},
        {"type": "ParallelThreshold", "children": [
          {"type": "RunOnce", "child": {"type": "LimitRuns", "params": {"count": 1}, "child":
            {"type": "ResumingSequence", "children": [
              {"type": "WaitTime", "params": {"seconds": 4}}, {"type": "Run"}]}}}]}]})"));
    CHECK(rig.tick(1) == "");
    CHECK(rig.tick(1) == "");
    WorldBase& world = rig.world();
    CHECK(!detail::Access::core(world).population().agents.find(rig.agent).is_awake());
    CHECK(rig.tick(2) == "");
    CHECK(rig.tick(1) == "+Run");
}

}  // namespace
}  // namespace graft::testing
