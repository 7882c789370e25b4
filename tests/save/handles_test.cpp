// What becomes of a game's handles when it loads a save.
#include <set>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

TEST_CASE_FIXTURE(Rig, "no agent that is spawned after a load gets a handle from before it") {
    start(tree_of(R"({"type": "Run"})"));
    const SaveResult save = world().save();
    std::set<AgentId> given;
    for (int round = 0; round < 3; ++round) {
        CHECK(given.insert(world().spawn(tree, EntityId{2})).second);
        world().remove(agent);
        CHECK(given.insert(world().spawn(tree, EntityId{3})).second);
        CHECK(world().load_save(save.bytes()).reassigned_handles().empty());
        CHECK(world().entity(agent) == EntityId{1});
    }
}

TEST_CASE_FIXTURE(Rig, "a used world and a new one go on alike from one save, default seeds included") {
    const std::string text =
        tree_of(R"json({"type": "WaitTime", "params": {"seconds": {"expr": "random(1, 9)"}}})json");
    start(text);
    const SaveResult save = world().save();
    world().spawn(tree, EntityId{2});
    Rig fresh;
    fresh.tree = *fresh.load(text);
    for (Rig* rig : {static_cast<Rig*>(this), &fresh}) {
        REQUIRE(static_cast<bool>(rig->world().load_save(save.bytes())));
        rig->world().spawn(rig->tree, EntityId{3});
        rig->tick();
    }
    CHECK(world().state_hash() == fresh.world().state_hash());

    Rig third;
    third.files->write("main.tree.json", text);
    REQUIRE(static_cast<bool>(third.world().load_save(world().save().bytes())));
    CHECK(third.world().state_hash() == fresh.world().state_hash());
    CHECK(third.world().agents() == world().agents());
}

TEST_CASE_FIXTURE(Rig, "a load lists the handles that it gives to other entities") {
    start(tree_of(R"({"type": "Run"})"));
    Rig other;
    const AgentId stranger = other.world().spawn(*other.load(tree_of(R"({"type": "Run"})")), EntityId{9});
    CHECK(other.world().load_save(world().save().bytes()).reassigned_handles() == std::vector{stranger});
}

}  // namespace
}  // namespace graft::testing
