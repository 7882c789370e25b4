// A key is written from its first write until a reset, whatever it holds.
#include <string>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

std::string hero_with_defaults(const std::string& value) {
    const std::string key = R"({"type": "int", "default": )" + value + '}';
    return R"({"root": {"type": "Run"}, "blackboard": {"gold": )" + key + R"(, "speed": )" + key +
           R"(}, "globals": {"tax": )" + key + R"(, "toll": )" + key + "}}";
}

TEST_CASE_FIXTURE(Rig, "a written value that equals the old default outlasts a new default") {
    start(hero_with_defaults("0"));
    keys().set("gold", 0);
    keys().set("tax", 0);
    SUBCASE("in a reload") {
        edit(hero_with_defaults("50"));
    }
    SUBCASE("in a load") {
        const SaveResult save = world().save();
        world().reset(agent);
        edit(hero_with_defaults("50"));
        REQUIRE(world().load_save(save.bytes()).message() == "");
    }
    SUBCASE("after a snapshot") {
        Snapshot snapshot;
        world().take_snapshot(snapshot);
        world().reset(agent);
        keys().set("speed", 0);
        keys().set("toll", 0);
        world().restore(snapshot);
        edit(hero_with_defaults("50"));
    }
    CHECK(keys().get<int>("gold") == 0);
    CHECK(keys().get<int>("tax") == 0);
    CHECK(keys().get<int>("speed") == 50);
    CHECK(keys().get<int>("toll") == 50);
}

TEST_CASE_FIXTURE(Rig, "the state hash tells a written key from one that is not, until a reset") {
    start(hero_with_defaults("0"));
    const std::uint64_t fresh = world().state_hash();
    keys().set("gold", 0);
    CHECK(world().state_hash() != fresh);
    world().reset(agent);
    CHECK(world().state_hash() == fresh);
    keys().set("tax", 0);
    CHECK(world().state_hash() != fresh);
}

TEST_CASE_FIXTURE(Rig, "each of many keys has a mark of its own") {
    constexpr int count = 150;
    const auto with_default = [](const std::string& value) {
        std::string declarations;
        for (int index = 0; index < count; ++index) {
            declarations += (index > 0 ? ",\"k" : "\"k") + std::to_string(index) +
                            R"(": {"type": "int", "default": )" + value + '}';
        }
        return tree_of(R"({"type": "Run"})", declarations);
    };
    start(with_default("1"));
    for (int index = 0; index < count; index += 3) {
        keys().set("k" + std::to_string(index), 1);
    }
    edit(with_default("2"));
    edit(with_default("2") + ' ');
    edit(with_default("3"));
    for (int index = 0; index < count; ++index) {
        CHECK(keys().get<int>("k" + std::to_string(index)) == (index % 3 == 0 ? 1 : 3));
    }
}

}  // namespace
}  // namespace graft::testing
