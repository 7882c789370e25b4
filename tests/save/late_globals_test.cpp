// Saved globals whose tree the game provides only when the player enters its level.
#include <cstdint>
#include <string>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

std::string dungeon_declaring(const std::string& global) {
    return R"({"root": {"type": "Run"}, "globals": {)" + global + "}}";
}

struct LateLevel : Rig {
    LateLevel() {
        Rig before;
        REQUIRE(static_cast<bool>(before.world().load_text("dungeon", dungeon)));
        before.world().globals().set("slain", 3);
        saved_hash = before.world().state_hash();
        const LoadSaveResult loaded = world().load_save(before.world().save().bytes());
        CHECK(contains(loaded.diagnostics().to_string(), R"("slain" is kept until)"));
    }

    std::string enter(const std::string& text) {
        return world().load_text("dungeon", text).diagnostics().to_string();
    }

    const std::string dungeon = dungeon_declaring(R"("slain": {"type": "int"})");
    std::uint64_t saved_hash = 0;
};

TEST_CASE_FIXTURE(LateLevel, "a saved global waits for its tree") {
    CHECK(world().state_hash() == saved_hash);
    SUBCASE("at once") {}
    SUBCASE("through a further save") {
        Rig other;
        REQUIRE(static_cast<bool>(other.world().load_save(world().save().bytes())));
        REQUIRE(static_cast<bool>(world().load_save(other.world().save().bytes())));
    }
    SUBCASE("through a reload") {
        REQUIRE(static_cast<bool>(load(tree_of(R"({"type": "Run"})"))));
        CHECK(edit(tree_of(R"({"type": "Walk"})")).diagnostics().empty());
    }
    SUBCASE("through a rollback to before its tree came") {
        Snapshot snapshot;
        world().take_snapshot(snapshot);
        enter(dungeon);
        world().globals().set("slain", 4);
        world().restore(snapshot);
    }
    CHECK(enter(dungeon) == "");
    CHECK(world().globals().get<int>("slain") == 3);
    CHECK(world().state_hash() == saved_hash);
}

TEST_CASE_FIXTURE(LateLevel, "a waiting global meets a patched tree by the rules for keys") {
    SUBCASE("renamed and retyped") {
        CHECK(enter(dungeon_declaring(R"("bosses": {"type": "float", "was": ["slain"]})")) == "");
        CHECK(world().globals().get<double>("bosses") == 3);
    }
    SUBCASE("of a type that it does not fit") {
        CHECK(contains(enter(dungeon_declaring(R"("slain": {"type": "string"})")), R"("slain" is lost)"));
    }
    CHECK(world().load_save(world().save().bytes()).diagnostics().empty());
}

TEST_CASE_FIXTURE(LateLevel, "a waiting global is taken once, and belongs to its save") {
    SUBCASE("a later write stays") {
        enter(dungeon);
        world().globals().set("slain", 4);
        REQUIRE(static_cast<bool>(load(dungeon)));
        CHECK(world().globals().get<int>("slain") == 4);
    }
    SUBCASE("another save forgets it") {
        REQUIRE(static_cast<bool>(world().load_save(Rig{}.world().save().bytes())));
        enter(dungeon);
        CHECK(world().globals().get<int>("slain") == 0);
    }
}

}  // namespace
}  // namespace graft::testing
