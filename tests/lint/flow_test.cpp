#include "lint/terse_trees.hpp"

namespace graft::testing::terse {

TEST_CASE("a Sequence that repeats an action is warned of") {
    const std::string emit = R"({"type": "Emit", "params": {"event": "e"}})";
    check_warnings({
        {'@' + list("Sequence", {set, walk}), {R"(repeats "Set" while "Walk" runs; use "MemSequence")"}},
        {'@' + list("Sequence", {sees, emit, sees, pause}), {R"(repeats "Emit" while "WaitTime")"}},
        {'@' + list("Sequence", {walk, set, set, forever}), {"[repeated-action]"}},
        {'@' + list("Sequence", {R"({"type": "Act"})", walk}), {R"(repeats "Act")"}},
        {'@' + list("Sequence", {pause, walk}), {R"(repeats "WaitTime")"}},
        {'@' + list("Sequence", {around("ForceSuccess", walk), around("Repeat", sees)}),
         {R"(while "Repeat")"}},
        {'@' + list("Sequence", {around("Inverter", walk), list("Selector", {sees, walk})}), {"repeats"}},
        {'@' + list("Sequence", {list("MemSequence", {sees, set}), machine({state("a")})}), {"StateMachine"}},
        {'@' + list("Sequence", {list("Parallel", {sees, set}), walk}), {"repeats"}},
        {'@' + list("Sequence", {list("RandomSelector", {set, emit}), walk}), {"repeats"}},
        {'@' + list("Sequence", {use("sub"), use("sub")}), {"repeats"}, walk},
    });
}

TEST_CASE("a Sequence that repeats only tests, or nothing, is not warned of") {
    check_warnings({
        {list("Sequence", {sees, check, yes, walk})},
        {list("Sequence", {walk, set, sees})},
        // Act returns nothing, so it cannot run.
        {list("Sequence", {set, R"({"type": "Act"})", R"({"type": "Act"})"})},
        {list("MemSequence", {set, walk})},
        {list("Selector", {walk, walk})},
        {list("Sequence", {R"({"type": "Log", "params": {"message": 1}})", walk})},
        {list("Sequence", {set, R"({"type": "WaitTicks", "params": {"ticks": 1}})",
                           R"({"type": "WaitTime", "params": {"seconds": 0}})"})},
        {list("Sequence", {set, around("Repeat", sees, R"("count": 1)")})},
        {list("Sequence", {set, list("ParallelAnySuccess", {yes, walk})})},
        {list("Sequence", {with(set, R"("disabled": true)"), walk})},
        // An action that runs only until a condition holds is how reactive trees are written.
        {list("Sequence", {list("Selector", {sees, walk}), walk})},
        {list("Sequence", {around("ForceSuccess", list("Sequence", {sees, set})), walk})},
        {list("Sequence", {around("ForceSuccess", around("Cooldown", set, R"("seconds": 1)")), walk})},
    });
}

TEST_CASE("an empty composite is warned of, and causes no other warning") {
    check_warnings({
        {'@' + list("Parallel", {}), {"[empty-composite]"}},
        {list("Selector", {'@' + list("Sequence", {}, R"("abort": "both")"), walk}), {"give it some"}},
        {'@' + list("RandomSelector", {with(walk, R"("disabled": true)")}), {"disable it too"}},
    });
}

TEST_CASE("a child that can never be reached is warned of") {
    const auto weighs = [](const std::string& node, const std::string& weight) {
        return with(node, R"("weight": )" + weight);
    };
    const std::string finisher = machine({state("a", "", {R"({"event": "e", "finish": "failure"})"})});
    check_warnings({
        {list("MemSequence", {forever, '@' + walk}), {R"("AlwaysRunning" never finishes)"}},
        {list("MemSequence", {no, '@' + walk, walk}), {"and what follows it"}},
        {list("Sequence", {sees, around("ForceFailure", walk), '@' + walk}), {"never succeeds"}},
        {list("Selector", {pause, '@' + walk}), {"never fails"}},
        {list("MemSelector", {list("MemSequence", {set, around("Inverter", no)}), '@' + walk}),
         {"never fails"}},
        {list("MemSequence", {around("Repeat", walk), '@' + walk}), {"never finishes"}},
        {list("MemSelector", {around("RepeatUntilSuccess", walk), '@' + walk}), {"never fails"}},
        {list("MemSequence", {around("RepeatUntilFailure", walk), '@' + walk}), {"never succeeds"}},
        {list("MemSequence", {around("LimitTime", forever, R"("seconds": 1)"), '@' + walk}),
         {"never succeeds"}},
        {list("MemSequence", {list("Parallel", {walk, forever}), '@' + walk}), {"never succeeds"}},
        {list("MemSequence", {machine({state("a")}), '@' + walk}), {"never finishes"}},
        {list("MemSequence", {finisher, '@' + walk}), {"never succeeds"}},
        {list("MemSequence", {use("sub"), '@' + walk}), {"[unreachable-child]"}, forever},
        {list("RandomSelector", {with(walk, R"(@"weight": 0)"), walk}), {"not above 0"}},
        {list("PrioritySelector",
              {'@' + walk, weighs(pause, "2"), weighs(walk, "3"), '@' + weighs(walk, "2")}),
         {"is tried first", "is tried first"}},
        {around("LimitTicks", '@' + walk, R"("ticks": 0)"), {"gives it no tick"}},

        {list("MemSelector", {finisher, walk})},
        {list("MemSelector", {around("LimitTicks", set, R"("ticks": {"key": "n"})"), walk})},
        {list("MemSelector", {around("LimitTime", pause, R"("seconds": 1)"), walk})},
        {list("MemSelector", {around("Cooldown", set, R"("seconds": 1)"), walk})},
        {list("MemSequence", {around("Repeat", walk, R"("count": {"key": "n"})"), walk})},
        {list("MemSequence", {list("ParallelAnySuccess", {walk, forever}), walk})},
        {list("MemSelector", {list("RandomSelector", {weighs(yes, R"({"key": "n"})")}), walk})},
        {list("PrioritySelector", {pause, weighs(walk, R"({"key": "n"})")})},
        {list("PrioritySelector", {weighs(pause, R"({"key": "n"})"), walk})},
        {list("RandomSelector", {yes, walk})},
        {list("Parallel", {forever, walk})},
    });
}

TEST_CASE("what enter, exit and when cannot do is warned of") {
    const auto in = [](const std::string& field, const std::string& node) {
        return machine({state("a", '"' + field + "\": " + node)});
    };
    const std::string heard = R"({"type": "HasEvent", "params": {"event": "e"}})";
    check_warnings({
        {in("enter", '@' + pause), {R"(move it to the state's "child")"}},
        {in("exit",
            list("Sequence", {set, '@' + pause, R"(@{"type": "WaitTicks", "params": {"ticks": 2}})"})),
         {"a state of its own", "[wait-in-enter-or-exit]"}},
        {in("enter", '@' + around("Repeat", set, R"("count": 2)")), {R"("Repeat" is halted)"}},
        {in("enter", '@' + forever), {"only one tick"}},
        {in("enter", '@' + use("sub")), {R"(this subtree's "WaitTime")"}, around("Inverter", pause)},
        {in("enter", '@' + heard), {"[invisible-event]"}},
        {machine({state("a", "", {R"({"to": "a", "when": )" + around("Inverter", '@' + heard) + '}'})}),
         {R"("when" sees no events)"}},

        {in("child", around("Repeat", list("MemSequence", {heard, pause})))},
        {in("enter", list("Sequence", {set, walk}))},
        {in("exit", R"({"type": "WaitTime", "params": {"seconds": 0}})")},
    });
}

TEST_CASE("a state or transition that can never be reached is warned of") {
    const std::string walks = R"("child": )" + walk;
    const auto to = [](const std::string& target, const std::string& triggers = R"("event": "e")") {
        return R"({"to": ")" + target + "\", " + triggers + '}';
    };
    check_warnings({
        {machine({state("a"), '@' + state("b", "", {to("c")}), '@' + state("c", "", {to("b")})}),
         {R"(the state "b" can never be reached)", "[unreachable-state]"}},
        {machine({state("a", R"("final": true)", {'@' + to("b")}), '@' + state("b")}), {"is final", "\"b\""}},
        {machine({state("a", "", {'@' + to("a", R"("on": "done")")})}), {R"(no "child")"}},
        {machine({state("a", R"("child": )" + around("Repeat", walk), {'@' + to("a", R"("on": "done")")})}),
         {R"("Repeat" never finishes)"}},
        {machine({state("a", R"("silence": ["idle-state"], "child": )" + pause,
                        {'@' + to("a", R"("on": "failure")")})}),
         {"never fails"}},
        {machine({state("a", "", {to("a"), '@' + to("a", R"("event": "e", "when": "n > 0")")})}),
         {"earlier"}},
        {machine({state("a", "", {to("a", R"("after": 1)"), '@' + to("a", R"("after": 2)")})}), {"earlier"}},
        {machine({state("a", "", {to("a", R"("when": "n > 0")"), '@' + to("a", R"("when": "n > 0")")})}),
         {"[unreachable-transition]"}},
        {machine({state("a", walks,
                        {to("a", R"("on": "success")"), to("a", R"("on": "failure")"),
                         '@' + to("a", R"("on": "done")")})}),
         {"earlier"}},
        {machine({state("a", "", {'@' + to("a")}), state("b")}, {to("b")}), {"earlier"}},
        {machine({state("a"), '@' + state("b")}, {'@' + to("b", R"("event": "e", "except": ["a"])")}),
         {"\"b\"", "holds in no state"}},
        {machine({state("a")}, {'@' + to("a")}), {"holds in no state"}},

        {machine({state("a"), state("b", R"("final": true)")}, {to("b")})},
        {machine({state("a", "", {to("b")}), state("b")}, {to("a")})},
        {machine({state("a", "", {to("b")}), state("b"), state("c")},
                 {to("c", R"("event": "e", "except": ["a"])")})},
        {machine({state("a", "", {to("a", R"("after": 2)"), to("a", R"("after": 1)"), to("a")})})},
        {machine({state("a", walks, {to("a", R"("on": "done")"), to("a", R"("after": 1)")})})},
        {machine({state(
            "a", "",
            {to("a", R"x("when": "random(0, 1) < 0.5")x"), to("a", R"x("when": "random(0, 1) < 0.5")x")})})},
        {machine({state("a", "", {to("a", R"("when": )" + sees), to("a", R"("after": 1)")})})},
    });
}

TEST_CASE("a warning in a subtree comes once, however often that is used") {
    check_warnings(
        {{list("Parallel", Lines(600, use("sub"))), {"repeats"}, '@' + list("Sequence", {set, walk})}});
}

TEST_CASE("silence takes away the warnings that it names, on its own node only") {
    const auto silent = [](const std::string& object, const std::string& name) {
        return with(object, R"("silence": [")" + name + "\"]");
    };
    check_warnings({
        {silent(list("Sequence", {set, walk}), "repeated-action")},
        {'@' + silent(list("Sequence", {set, walk}), "empty-composite"), {"repeats"}},
        {silent(list("Parallel", {'@' + list("Parallel", {})}), "empty-composite"), {"empty"}},
        {machine({state("a"), silent(state("b"), "unreachable-state")},
                 {silent(R"({"to": "a", "event": "e"})", "unreachable-transition")})},
    });
    check_roots(
        {{R"({"type": "Walk", "silence": [@"repeated-acton"]})", {R"(did you mean "repeated-action")"}},
         {R"({"type": "Walk", "silence": @"repeated-action"})", {"must be a list"}}});
}

TEST_CASE("a reload reports warnings, and one that silences them keeps what runs") {
    Rig rig;
    rig.start(tree_of(list("MemSequence", {R"({"type": "Act"})", walk})));
    const std::string repeating = list("Sequence", {R"({"type": "Act"})", walk});
    const ReloadReport warned = rig.edit(tree_of(repeating));
    CHECK(warned.outcome() == ReloadOutcome::Applied);
    REQUIRE(warned.diagnostics().size() == 1);
    CHECK(warned.diagnostics()[0].name() == "repeated-action");
    CHECK(rig.world().load("main.tree.json").diagnostics().size() == 1);
    CHECK(rig.tick() == "Act +Walk");

    CHECK(rig.edit(tree_of(with(repeating, R"("silence": ["repeated-action"])"))).diagnostics().empty());
    CHECK(rig.world().load("main.tree.json").diagnostics().empty());
    CHECK(rig.tick() == "Act Walk");
}

TEST_CASE("a game's type that hides a built-in is not judged as that built-in") {
    Rig rig;
    rig.registry.action("AlwaysRunning", [] {});
    CHECK(rig.load(tree_of(list("MemSequence", {forever, walk}))).diagnostics().to_string().empty());
}

}  // namespace graft::testing::terse
