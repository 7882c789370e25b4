// What must not be left half done at the end of a tick.
#include "lint/terse_trees.hpp"

namespace graft::testing {
namespace {

TEST_CASE_FIXTURE(Rig, "a machine that cannot settle ends its tick, and logs it") {
    start(tree_of(terse::machine({terse::state("a", "", {R"({"when": "n > 0", "to": "b"})"}),
                                  terse::state("b", "", {R"({"when": "n > 0", "to": "a"})"})}),
                  R"("n": {"type": "int", "default": 1})"));
    tick();
    CHECK(status() == Status::Running);
    REQUIRE(log.size() == 1);
    CHECK(contains(log[0], "cannot settle"));
}

TEST_CASE_FIXTURE(Rig, "a reactive IfElse halts its branch while a test is running") {
    const std::string test = terse::list("Selector", {terse::check, R"({"type": "Run"})"});
    start(tree_of(terse::list("IfElse", {test, terse::walk}, R"("params": {"reactive": true})"),
                  R"("n": {"type": "int", "default": 1})"));
    CHECK(tick() == "+Walk");
    keys().set("n", 0);
    CHECK(tick() == "+Run -Walk");
}

}  // namespace
}  // namespace graft::testing
