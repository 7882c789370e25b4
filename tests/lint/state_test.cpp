#include "lint/terse_trees.hpp"

namespace graft::testing::terse {
namespace {

std::string running(const std::string& child) {
    return R"("child": )" + child;
}

std::string going_to(const std::string& target, const std::string& triggers) {
    return R"({"to": ")" + target + "\", " + triggers + '}';
}

TEST_CASE("a state whose child can finish with no transition to follow is warned of") {
    const std::string on_success = going_to("b", R"("on": "success")");
    const std::string limited = running(around("LimitTime", walk, R"("seconds": 1)"));
    const std::string tested = running(list("MemSequence", {sees, pause}));
    const std::string last = state("b", R"("final": true)");
    check_warnings({
        {machine({'@' + state("a", running(pause))}),
         {R"(idles in the state "a" once "WaitTime" succeeds, because no transition follows that; add one with )"
          R"("on": "success", put a "Repeat" around the child, or make the state "final" [idle-state])"}},
        {machine({'@' + state("a", running(check))}), {R"("on": "done")"}},
        {machine({'@' + state("a", running(use("sub")))}), {"succeeds"}, set},
        {machine({'@' + state("a", tested, {on_success}), last}), {R"(add one with "on": "failure" [)"}},
        {machine({'@' + state("a", limited, {on_success}), last}), {R"(once "LimitTime" fails)"}},
        {machine({'@' + state("a", tested), last}, {on_success}), {"fails"}},
        {machine({'@' + state("a", limited, {on_success}), last}, {going_to("b", R"("event": "Died")")}),
         {"fails"}},
        {machine({state("a"), '@' + state("b", running(set))}, {going_to("b", R"("event": "e")")}),
         {"\"b\""}},
        {machine(
             {state("a"), '@' + state("b", running(set))},
             {going_to("b", R"("event": "e")"), R"({"event": "f", "finish": "success", "except": ["b"]})"}),
         {"\"b\""}},
        {machine({'@' +
                  state("a", running(machine({state("in", "", {R"({"after": 1, "finish": "failure"})"})})))}),
         {R"(once "StateMachine" fails)"}},
    });
}

TEST_CASE("a state that can be left, or whose child is not known to finish, is not warned of as idle") {
    const std::string on_success = going_to("b", R"("on": "success")");
    const std::string tested = running(list("MemSequence", {sees, pause}));
    const std::string last = state("b", running(set) + R"(, "final": true)");
    const std::string bound = with(walk, R"("weight": {"key": "n"})");
    check_warnings({
        {machine({state("a")})},
        {machine({state("a", running(walk))})},
        {machine({state("a", running(R"({"type": "Act"})"))})},
        {machine({state("a", running(walk), {on_success}), last})},
        {machine({state("a", running(list("MemSequence", {walk, pause})))})},
        {machine({state("a", running(list("PrioritySelector", {bound, bound})))})},
        {machine({state("a", running(list("IfElse", {sees, walk, walk})))})},
        {machine({state("a", running(around("Repeat", pause)))})},
        {machine({state("a", running(pause), {on_success}), last})},
        {machine({state("a", tested, {going_to("b", R"("on": "done")")}), last})},
        {machine({state("a", tested, {on_success, going_to("b", R"("after": 5)")}), last})},
        {machine({state("a", tested, {on_success, going_to("b", R"("event": "e")")}), last})},
        {machine({state("a", tested, {on_success}), last}, {going_to("b", R"("when": "n > 0")")})},
        {machine({state("a", tested, {on_success}), last}, {going_to("b", R"("on": "failure")")})},
        {machine({state("a", tested), last}, {going_to("b", R"("event": "e")")})},
        {machine({state("a", running(pause) + R"(, "silence": ["idle-state"])")})},
        {machine({state("a"), '@' + state("b", running(pause))}), {"[unreachable-state]"}},
    });
}

TEST_CASE("a transition that always holds is warned of, if its state has a child") {
    const auto leaving = [](const std::string& triggers, const std::string& mark) {
        return machine(
            {state("a", running(walk), {mark + going_to("b", triggers)}), state("b", running(walk))});
    };
    const std::string at_once = R"("after": 0)";
    check_warnings({
        {leaving(at_once, "@"),
         {R"(so the state "a" is left at once, and its "Walk" never runs; write "on": "done" to wait for the )"
          R"(child, or move the child to "enter" [always-transition])"}},
        {leaving(R"("when": "true")", "@"), {"never runs;"}},
        {leaving(R"("after": 0, "when": "!false && max(1, 2) > 1")", "@"), {"never runs;"}},
        {machine({state("a", running(walk), {R"(@{"after": 0, "finish": "success"})"})}), {"never runs;"}},
        {machine({state("a", running(walk)), state("b", running(walk))}, {'@' + going_to("b", at_once)}),
         {R"(the state "a")"}},
        // The machine stops where it would enter a state for the second time, and ticks the child there.
        {machine({state("a", running(walk), {'@' + going_to("b", at_once)}),
                  state("b", running(walk), {'@' + going_to("a", at_once)})}),
         {"never runs while the machine can settle", "never runs while the machine can settle"}},

        {leaving(R"("after": 0.1)", "")},
        {leaving(R"("when": "1 > 2")", "")},
        {leaving(R"("when": "n == 0")", "")},
        {leaving(R"("when": "now() >= 0")", "")},
        {leaving(R"("when": "random(0, 1) < 2")", "")},
        {leaving(R"("after": 0, "when": )" + sees, "")},
        {leaving(R"("after": 0, "event": "e")", "")},
        {leaving(R"("when": "true", "on": "done")", "")},
        {leaving(R"("after": 0, "silence": ["always-transition"])", "")},
        {machine({state("a", R"("enter": )" + set, {going_to("b", at_once)}), state("b", running(walk))})},
        {machine({state("a", running(walk), {going_to("b", R"("on": "done")")}), state("b"),
                  state("c", running(walk))},
                 {going_to("c", R"("after": 0, "except": ["a"])")})},
    });
}

TEST_CASE("the warnings know ParallelThreshold") {
    const auto needing = [](const std::string& params, const Lines& children, const std::string& more = "") {
        return with(list("ParallelThreshold", children, R"("params": {)" + params + '}'), more);
    };
    const std::string one = R"("successes": 1)";
    check_warnings({
        {needing(one, {yes, '@' + walk}), {"always decided by the children before it"}},
        {needing(R"("failures": 1)", {walk, no, '@' + walk}), {"always decided"}},
        {needing(R"("successes": 3)", {'@' + walk, walk}), {"more successes than it has children"}},
        {list("MemSequence", {needing(R"("successes": 2)", {walk, forever}), '@' + walk}),
         {"never succeeds"}},
        {list("MemSelector", {needing(one, {pause, walk}), '@' + walk}), {"never fails"}},
        {list("MemSequence", {needing(one + R"(, "wait_for_all": true)", {walk, forever}), '@' + walk}),
         {"never finishes"}},
        {'@' + list("Sequence", {needing("", {set, set}), walk}), {R"(repeats "Set")"}},
        {'@' + list("Sequence", {set, needing(one, {walk, walk})}), {R"(while "Walk" runs)"}},
        {needing(one, {walk, walk}, R"(@"abort": "self")"),
         {"none of its own children is a plain condition"}},

        {needing(one + R"(, "wait_for_all": true)", {yes, walk})},
        {needing(R"("successes": {"key": "n"})", {yes, walk})},
        {needing("", {sees, walk}, R"("abort": "self")")},
        {list("MemSequence", {needing(one, {walk, forever}), walk})},
    });
}

TEST_CASE("the warnings know RunOnce, LimitRuns and ResumingSequence") {
    const std::string guard = R"("abort": "both")";
    const auto branch = [&](const std::string& action) {
        return list("MemSelector", {list("MemSequence", {sees, action}, guard), walk});
    };
    check_warnings({
        {list("MemSelector", {around("RunOnce", pause), '@' + walk}), {R"("RunOnce" never fails)"}},
        {'@' + list("Sequence", {set, around("RunOnce", walk)}), {R"(while "Walk" runs)"}},
        {branch('@' + around("LimitRuns", walk, R"("count": 1)")),
         {R"(put the "LimitRuns" around the sequence)"}},
        {list("ResumingSequence", {forever, '@' + walk}), {"never finishes"}},
        {list("MemSelector", {list("ResumingSequence", {set, pause}), '@' + walk}), {"never fails"}},
        {'@' + list("Sequence", {list("ResumingSequence", {set, sees}), walk}), {R"(repeats "Set")"}},
        {list("ResumingSequence", {walk, walk}, R"(@"abort": "self")"), {"plain condition"}},

        {list("Sequence", {around("RunOnce", set), walk})},
        {list("ResumingSequence", {set, walk})},
        {list("ResumingSequence", {sees, set, sees}, R"("abort": "self")")},
    });
}

}  // namespace
}  // namespace graft::testing::terse
