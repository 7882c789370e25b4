// Trees that leave a world: by unload(), or with a load that is refused.
#include "support/rig.hpp"

namespace graft::testing {
namespace {

constexpr const char* dungeon = R"({"globals": {"slain": {"type": "int"}}, "root": {"type": "Run"}})";

TEST_CASE_FIXTURE(Rig, "a tree is unloaded only once no agent runs it, and its handle then stays stale") {
    start(dungeon);
    CHECK(world().unload(tree).error() == Error::TreeInUse);
    world().remove(agent);
    CHECK(static_cast<bool>(world().unload(tree)));
    CHECK(world().trees().empty());

    const TreeId other = *world().load_text("other", tree_of(R"({"type": "Walk"})"));
    CHECK(world().trees() == std::vector{other});
    CHECK(world().unload(tree).error() == Error::UnknownTree);
    CHECK_FALSE(static_cast<bool>(world().spawn(tree, EntityId{1})));
    world().spawn(other, EntityId{1});
    CHECK(tick() == "+Walk");
}

TEST_CASE_FIXTURE(Rig, "an unloaded tree's file is no longer reloaded, and is read afresh by the next load") {
    const TreeId first = *load(dungeon);
    world().unload(first);
    CHECK(edit("{ broken").outcome() == ReloadOutcome::Unchanged);
    start(tree_of(R"({"type": "Walk"})"));
    CHECK(tick() == "+Walk");
}

TEST_CASE_FIXTURE(Rig, "a written global outlasts its tree, and a save made meanwhile") {
    const TreeId first = *load(dungeon);
    world().globals().set("slain", 3);
    world().unload(first);
    CHECK_FALSE(world().globals().contains("slain"));

    Rig later;
    REQUIRE(static_cast<bool>(later.world().load_save(world().save().bytes())));
    for (Rig* rig : {static_cast<Rig*>(this), &later}) {
        REQUIRE(static_cast<bool>(rig->load(dungeon)));
        CHECK(rig->world().globals().get<int>("slain") == 3);
    }
}

TEST_CASE_FIXTURE(Rig, "unloading a tree makes snapshots stale, and is refused from a callback") {
    Result from_callback;
    TreeId spare;
    registry.action("Unload", [&](Context& context) { from_callback = context.world().unload(spare); });
    start(tree_of(R"({"type": "Unload"})"));
    spare = *world().load_text("spare", dungeon);
    tick();
    CHECK(from_callback.error() == Error::Busy);

    Snapshot snapshot;
    world().take_snapshot(snapshot);
    world().unload(spare);
    CHECK(world().restore(snapshot).error() == Error::StaleSnapshot);
}

TEST_CASE_FIXTURE(Rig, "a refused load leaves no tree, global or file behind") {
    start(dungeon);
    world().spawn(*world().load_text("boss", tree_of(R"({"type": "Walk"})")), EntityId{2});

    Rig later;
    later.files->write("main.tree.json", dungeon);
    REQUIRE(later.world().load_save(world().save().bytes()).error() == Error::BrokenTree);
    CHECK(later.world().trees().empty());
    CHECK_FALSE(later.world().globals().contains("slain"));
    later.start(tree_of(R"({"type": "Walk"})"));
    CHECK(later.tick() == "+Walk");
}

}  // namespace
}  // namespace graft::testing
