#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <graft/observer.hpp>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

/// Leaves a token in the rig's trace for each hook.
class Noting : public Observer {
public:
    explicit Noting(Rig& rig) : rig_(rig) { REQUIRE(rig.world().add_observer(*this)); }

    void before_tick(Time /*dt*/) override {
        rig_.note("before");
        if (before) {
            before();
        }
    }
    void on_trace(const Trace& /*trace*/) override { rig_.note("trace"); }
    void after_tick() override { rig_.note("after"); }
    void on_tree_changed(TreeId /*tree*/, std::span<const NodeIndex> now_at) override {
        rig_.note("changed");
        kept.assign(now_at.begin(), now_at.end());
    }
    void on_reload(const ReloadReport& report) override { rig_.note(report ? "reloaded" : "refused"); }

    std::function<void()> before;
    std::vector<NodeIndex> kept;

private:
    Rig& rig_;
};

constexpr const char* just_run = R"({"root": {"type": "Run"}})";

TEST_CASE("an observer is called around each tick, and what it asks applies before the agents tick") {
    Rig rig;
    rig.start(just_run);
    Noting observer{rig};
    CHECK(rig.tick() == "before +Run after");
    REQUIRE(observer.watch(rig.agent));
    CHECK(rig.tick() == "before Run trace after");
    observer.before = [&] { rig.world().reset(rig.agent); };
    CHECK(rig.tick() == "before -Run trace +Run trace after");
    REQUIRE(rig.world().remove_observer(observer));
    CHECK(rig.tick() == "Run");
}

TEST_CASE("a world that is held keeps its clock, and still takes edits") {
    Rig rig;
    rig.start(just_run);
    Noting observer{rig};
    observer.hold(true);
    CHECK(rig.world().is_held());
    CHECK(rig.tick() == "before");
    CHECK(rig.world().time() == Time::zero());

    observer.before = [&] {
        rig.files->write("main.tree.json", R"({"root": {"type": "Walk"}})");
        rig.world().reload();
    };
    CHECK(rig.tick() == "before changed reloaded");
    observer.before = [&] { observer.hold(false); };
    CHECK(rig.tick() == "before +Walk after");
}

TEST_CASE("an observer learns where each node went in a reload") {
    Rig rig;
    rig.start(tree_of(R"({"type": "MemSequence", "children": [{"type": "Act"}, {"type": "Run"}]})"));
    const Noting observer{rig};
    CHECK_FALSE(rig.edit("{"));
    REQUIRE(rig.edit(tree_of(R"({"type": "MemSequence", "children": [{"type": "Run"}]})")));
    CHECK(rig.take_trace() == "refused changed reloaded");
    CHECK(observer.kept == std::vector<NodeIndex>{0, no_node, 1});
}

TEST_CASE("an observer and its world may each end first, or move") {
    Rig rig;
    rig.start(just_run);
    auto holder = std::make_unique<Noting>(rig);
    holder->hold(true);
    Noting survivor{rig};
    survivor.before = [&] { holder.reset(); };
    CHECK(rig.tick() == "before before +Run after");

    std::optional<World<>> moved{std::move(rig.world())};
    CHECK(survivor.world() == &*moved);
    moved.reset();
    CHECK(survivor.world() == nullptr);
    CHECK_FALSE(survivor.watch(rig.agent));
}

TEST_CASE("observing an agent lasts through a snapshot, and does not pass to the next agent in the slot") {
    Rig rig;
    rig.start(just_run);
    Snapshot snapshot;
    REQUIRE(rig.world().take_snapshot(snapshot));
    Noting observer{rig};
    REQUIRE(observer.watch(rig.agent));
    REQUIRE(rig.world().restore(snapshot));
    CHECK(rig.tick() == "before +Run trace after");
    REQUIRE(rig.world().discard_agents());
    rig.world().spawn(rig.tree, {});
    CHECK(rig.tick() == "before +Run after");
}

}  // namespace
}  // namespace graft::testing
