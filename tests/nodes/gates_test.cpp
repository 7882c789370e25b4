// Guards below a game's decorator that may refuse its child, and declares nothing.
#include "lint/terse_trees.hpp"

namespace graft::testing {
namespace {

struct Door {
    Rig* rig;
    const bool* is_open;

    Status tick(Context& context, Child child) const {
        if (context.is_starting()) {
            rig->note(*is_open ? "open" : "shut");
        }
        return *is_open || !context.is_starting() ? child.tick() : Status::Failure;
    }
};

struct Gated : Rig {
    Gated() { registry.decorator<Door>("Gate", {this, &is_open}); }

    void start_with(const std::string& root) { start(tree_of(root, R"("n": {"type": "int"})")); }

    bool is_open = false;
};

const std::string guarded_run =
    terse::list("MemSequence", {terse::check, R"({"type": "Run"})"}, R"("abort": "lower_priority")");

TEST_CASE("a refusal leaves the running branch alone, and the guard fires once the decorator lets it") {
    const std::string gated = terse::around("Gate", guarded_run);
    for (const std::string& root :
         {terse::list("MemSelector", {gated, terse::walk}),
          terse::list("PrioritySelector", {gated, terse::walk}),
          terse::list("MemSelector", {terse::around("LimitTime", gated, R"("seconds": 9)"), terse::walk}),
          terse::list("MemSelector",
                      {terse::list("MemSelector", {gated}, R"("abort": "lower_priority")"), terse::walk})}) {
        CAPTURE(root);
        Gated game;
        game.start_with(root);
        CHECK(game.tick() == "shut +Walk");
        CHECK(game.tick() == "Walk");
        game.keys().set("n", 1);
        CHECK(game.tick() == "shut Walk");
        CHECK(game.tick() == "shut Walk");
        game.is_open = true;
        CHECK(game.tick() == "open -Walk +Run");
        CHECK(game.tick() == "Run");
    }
}

TEST_CASE_FIXTURE(Gated, "of two such decorators, only the inner one's consent halts the running branch") {
    start_with(
        terse::list("MemSelector", {terse::around("Gate", terse::around("Gate", guarded_run)), terse::walk}));
    tick();
    keys().set("n", 1);
    is_open = true;
    CHECK(tick() == "open open -Walk +Run");
}

TEST_CASE_FIXTURE(Gated, "a refusal does not keep a later guard from firing") {
    start_with(terse::list("MemSelector", {terse::around("Gate", guarded_run), guarded_run, terse::walk}));
    tick();
    keys().set("n", 1);
    CHECK(tick() == "shut -Walk +Run");
}

}  // namespace
}  // namespace graft::testing
