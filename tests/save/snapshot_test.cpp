#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

constexpr const char* snapshot_tree = R"({"blackboard": {"name": {"type": "string"}},
    "globals": {"motto": {"type": "string"}}, "root": {"type": "Run"}})";

struct WithSnapshot : Rig {
    WithSnapshot() {
        start(snapshot_tree);
        keys().set("name", long_text);
        keys().set("motto", long_text);
        tick();
        REQUIRE(world().take_snapshot(snapshot).error() == Error::None);
    }

    std::string long_text = std::string(100, 'a');
    Snapshot snapshot;
};

TEST_CASE_FIXTURE(WithSnapshot, "a snapshot that is taken again of a smaller world has that world's size") {
    for (int count = 0; count < 100; ++count) {
        world().spawn(tree, EntityId{2});
    }
    Snapshot reused;
    REQUIRE(world().take_snapshot(reused).error() == Error::None);
    REQUIRE(world().restore(snapshot).error() == Error::None);
    REQUIRE(world().take_snapshot(reused).error() == Error::None);
    REQUIRE(world().take_snapshot(snapshot).error() == Error::None);
    CHECK(reused.size() == snapshot.size());
}

TEST_CASE_FIXTURE(WithSnapshot, "a snapshot undoes spawns, removals and writes, as often as asked") {
    const std::uint64_t hash = world().state_hash();
    for (int round = 0; round < 3; ++round) {
        keys().set("motto", "changed");
        world().remove(agent);
        AgentId last;
        for (int count = 0; count < 100; ++count) {
            last = world().spawn(tree, EntityId{2});
            world().blackboard(last).set("name", long_text + 'b');
            world().send(last, "Hit");
        }
        tick();
        CHECK(world().restore(snapshot).error() == Error::None);
        CHECK(take_trace() == "");
        CHECK(world().agents() == std::vector{agent});
        CHECK_FALSE(world().contains(last));
        CHECK(keys().get<std::string>("name") == long_text);
        CHECK(keys().get<std::string>("motto") == long_text);
        CHECK(world().state_hash() == hash);
        CHECK(tick() == "Run");
    }
}

TEST_CASE_FIXTURE(WithSnapshot, "a tree loaded since a snapshot stays, without its agents or its writes") {
    const TreeId later = *world().load_text(
        "later.tree.json", R"({"globals": {"n": {"type": "int"}}, "root": {"type": "Walk"}})");
    world().set_tree(agent, later);
    keys().set("n", 1);
    world().restore(snapshot);
    CHECK(world().globals().get<int>("n") == 0);
    take_trace();
    world().spawn(later, EntityId{2});
    CHECK(tick() == "Run +Walk");
}

TEST_CASE_FIXTURE(WithSnapshot, "a snapshot is stale once an edit or a save is applied") {
    CHECK(edit("{").outcome() == ReloadOutcome::Refused);
    CHECK(edit(snapshot_tree).outcome() == ReloadOutcome::Unchanged);
    CHECK(world().load_save({}).message() != "");
    CHECK(world().restore(snapshot).error() == Error::None);
    SUBCASE("an edit") {
        edit(tree_of(R"({"type": "Run"})"));
    }
    SUBCASE("a save") {
        CHECK(world().load_save(world().save().bytes()).message() == "");
    }
    CHECK(world().restore(snapshot).error() == Error::StaleSnapshot);
    CHECK(tick() == "Run");
}

TEST_CASE_FIXTURE(Rig, "a snapshot outlives its world, and fits no other until it is taken again") {
    Snapshot survivor = std::move(WithSnapshot{}.snapshot);
    start(snapshot_tree);
    CHECK(world().restore(survivor).error() == Error::StaleSnapshot);
    CHECK(world().restore(Snapshot{}).error() == Error::StaleSnapshot);
    world().take_snapshot(survivor);
    tick();
    CHECK(world().restore(survivor).error() == Error::None);
    CHECK(tick() == "+Run");
}

struct HoldsShare {
    std::shared_ptr<int> share;

    struct State {
        std::shared_ptr<int> share;
    };

    Status tick(State& state) const {
        state.share = share;
        return Status::Running;
    }
};

TEST_CASE("a snapshot keeps the types of its objects until it has destroyed them") {
    const auto share = std::make_shared<int>();
    std::optional<Snapshot> snapshot{std::in_place};
    {
        Rig rig;
        rig.registry.action<HoldsShare>("HoldsShare", {share});
        rig.start(tree_of(R"({"type": "HoldsShare"})"));
        rig.tick();
        REQUIRE(static_cast<bool>(rig.world().take_snapshot(*snapshot)));
    }
    CHECK(share.use_count() == 3);  // The prototype and the State have one each.
    snapshot.reset();
    CHECK(share.use_count() == 1);
}

}  // namespace
}  // namespace graft::testing
