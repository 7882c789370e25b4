#include "lint/terse_trees.hpp"

namespace graft::testing::terse {

namespace {

const std::string self = R"("abort": "self")";
const std::string lower = R"("abort": "lower_priority")";
const std::string both = R"("abort": "both")";
const std::string fallback = R"(, "params": {"fallback": true})";
const std::string guarded = list("MemSequence", {sees, walk}, lower);
const std::string futile = list("MemSequence", {sees, walk}, '@' + lower);

std::string watched(const std::string& branch) {
    return list("MemSelector", {branch, walk});
}

std::string served(const std::string& node, const std::string& service) {
    return with(node, R"("services": [)" + service + ']');
}

struct Locate {
    Output<std::int64_t> found;
    void tick() const {}
};

}  // namespace

TEST_CASE("a self abort that tests nothing again is warned of") {
    check_warnings({
        {list("Sequence", {sees, walk}, '@' + self), {"on every tick anyway"}},
        {list("Selector", {sees, walk}, '@' + self), {"[useless-abort]"}},
        {list("MemSequence", {walk, walk}, '@' + self), {"none of its own children"}},
        {list("MemSequence", {served(sees, set), walk}, '@' + self), {"none of its own children"}},
        {list("MemSelector", {list("MemSequence", {sees, walk}), walk}, '@' + self),
         {"move it to the composite"}},
        {list("MemSequence", {walk, sees}, '@' + self), {"no child can run after"}},
        {list("MemSequence", {sees, set}, '@' + self), {"no child can run after"}},
        {list("RandomSelector", {sees, walk}, '@' + self), {"fallback"}},
        {list("PrioritySelector", {sees, with(walk, R"("weight": 2)")}, '@' + self),
         {"no child can run after"}},
        {list("Parallel", {sees, walk}, '@' + self + R"(, "params": {"repeat": true})"), {"repeat"}},
        {list("ParallelAnySuccess", {sees, sees}, '@' + self), {"no child can run"}},
        {machine({state("a", R"("enter": )" + list("MemSequence", {sees, walk}, '@' + self))}), {"one tick"}},

        {list("MemSequence", {walk, around("Inverter", sees), walk}, self)},
        {list("MemSelector", {use("sub"), walk}, self), {}, list("Selector", {sees, check})},
        {list("RandomSelector", {walk, sees}, self + fallback)},
        {list("PrioritySelector", {walk, with(sees, R"("weight": 2)")}, self)},
        {list("PrioritySelector", {walk, with(sees, R"("weight": {"key": "n"})")}, self)},
        {list("Parallel", {walk, sees}, self)},
    });
}

TEST_CASE("a lower_priority abort that nothing watches is warned of") {
    check_warnings({
        {futile, {"[abort-at-root]"}},
        {around("Repeat", futile), {"[abort-at-root]"}},
        {list("Selector", {futile, walk}), {R"(make that a "MemSelector")"}},
        {list("MemSequence", {futile, walk}), {R"(the "MemSequence" above it)"}},
        {list("Parallel", {around("Inverter", futile), walk}), {R"(the "Parallel" above it)"}},
        {list("MemSelector", {walk, futile}), {"no branch of lower priority"}},
        {list("MemSelector", {futile, set}), {"no branch of lower priority"}},
        {list("RandomSelector", {futile, walk}), {"fallback"}},
        {list("PrioritySelector", {futile, with(walk, R"("weight": 2)")}), {"no branch of lower priority"}},
        {watched(list("MemSelector", {walk, futile})), {"no branch of lower priority"}},
        {machine({state("a", R"("final": true, "child": )" + futile)}), {"a state watches no guards"}},

        {watched(guarded)},
        {watched(list("Sequence", {sees, walk}, both))},
        {watched(around("Inverter", around("Cooldown", guarded, R"("seconds": 1)")))},
        {watched(list("Selector", {walk, guarded}, lower))},
        {watched(list("MemSelector", {sees, walk}, lower))},
        {list("RandomSelector", {walk, guarded}, fallback.substr(2))},
        {list("PrioritySelector", {walk, with(guarded, R"("weight": 2)")})},
    });
}

TEST_CASE("a lower_priority abort with nothing to watch is warned of") {
    check_warnings({
        {watched(list("MemSequence", {set, sees, walk}, '@' + lower)), {R"(it starts with "Set")"}},
        {watched(list("MemSequence", {served(sees, set), walk}, '@' + lower)), {"which has services"}},
        {watched(list("MemSelector", {list("MemSequence", {sees, walk}), walk}, '@' + lower)),
         {"give its branches"}},
    });
}

TEST_CASE("an abort of both is warned of if neither half works, or if it is watched and has no guard") {
    check_warnings({
        {list("MemSequence", {walk, walk}, '@' + both), {"no guard"}},
        {list("Selector", {list("Sequence", {sees, walk}, '@' + both), walk}), {"anyway"}},
        {watched(list("MemSequence", {set, sees, walk}, '@' + both)), {"no effect on other branches"}},

        {list("MemSequence", {sees, walk}, both)},
        {list("MemSelector", {walk, list("MemSequence", {sees, walk}, both)})},
        {watched(list("MemSequence", {sees, set}, both))},
    });
}

TEST_CASE("a subtree's abort is warned of in its caller, once, unless some use needs it") {
    check_warnings({
        {watched(use("sub")), {}, guarded},
        {list("Parallel", {use("sub"), watched(use("sub"))}), {}, guarded},
        {list("Parallel", {'@' + use("sub"), use("sub")}), {R"(this subtree's "abort")"}, guarded},
        {list("Parallel", {with(use("sub"), R"("silence": ["useless-abort"])")}), {}, guarded},
        {list("Parallel", {use("sub")}), {}, with(guarded, R"("silence": ["useless-abort"])")},
        {list("Parallel", {use("sub"), use("sub")}), {"this \"abort\""}, list("MemSequence", {futile, walk})},
    });
}

TEST_CASE("a Cooldown straight after a guard is warned of") {
    const std::string cooled = around("Cooldown", walk, R"("seconds": 1)");
    check_warnings({
        {watched(list("MemSequence", {sees, check, '@' + cooled}, both)), {"around the sequence"}},
        {watched(list("Sequence", {sees, '@' + use("sub")}, lower)), {"[cooldown-after-guard]"}, cooled},

        {watched(list("MemSequence", {sees, cooled}, self))},
        {watched(list("MemSequence", {sees, walk, cooled}, both))},
        {watched(list("MemSequence", {sees, around("ForceSuccess", cooled), walk}, both))},
    });
}

TEST_CASE("a service that feeds its own node's guard is warned of") {
    const std::string reader = list("MemSequence", {check, walk}, both);
    const std::string sets_m = R"({"type": "Set", "params": {"key": "m", "value": 1}})";
    check_warnings({
        {watched(served(reader, '@' + set)), {R"(writes "n" for its own node's guard)"}},
        {watched(served(list("Sequence", {sees, around("Inverter", check), walk}, lower), '@' + set)),
         {"move it up"}},
        {watched(served(around("Inverter", reader), '@' + set)), {"[service-feeds-own-guard]"}},
        {watched(served(list("MemSelector", {check, walk}, lower), '@' + set)), {"move it up"}},
        {watched(served(use("sub", R"("n": {"key": "m"})"), '@' + sets_m)), {R"(writes "m")"}, reader},
        {list("MemSelector", {served(walk, set), served(reader, '@' + set), walk}), {"move it up"}},

        {served(watched(reader), set)},
        {served(watched(served(reader, set)), set)},
        {served(list("MemSelector", {check, reader, walk}, both), set)},
        {watched(served(reader, sets_m))},
        {watched(served(use("sub"), set)), {}, reader},
        {watched(served(list("MemSequence", {sees, walk, check, walk}, both), set))},
        {watched(served(list("MemSequence", {check, walk}, self), set))},
        {watched(served(
            list("MemSequence", {with(check, R"("blackboard": {"n": {"type": "int"}})"), walk}, both), set))},
        {watched(served(reader, R"({"type": "Scan", "params": {"in": {"key": "n"}}})"))},
    });
}

TEST_CASE("a game's service feeds a guard through its outputs") {
    Rig rig;
    rig.registry.service<Locate>("Locate").output("found", &Locate::found);
    const std::string branch = served(list("MemSequence", {check, walk}, both),
                                      R"({"type": "Locate", "params": {"found": {"key": "n"}}})");
    const LoadResult loaded = rig.load(tree_of(watched(branch), R"("n": {"type": "int"})"));
    REQUIRE(loaded.diagnostics().size() == 1);
    CHECK(loaded.diagnostics()[0].name() == "service-feeds-own-guard");
}

}  // namespace graft::testing::terse
