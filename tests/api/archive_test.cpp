// The kinds of member that a game's `serialize` can describe, in tree files, saves and hashes.
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

struct Flagless {
    void serialize(Archive& /*archive*/) {}
    bool operator==(const Flagless&) const = default;
};

struct Orders {
    std::optional<Vec3> rally = Vec3{9, 9, 9};
    std::optional<Flagless> mark;
    std::array<int, 2> ranks{};
    AgentId leader;

    void serialize(Archive& archive) {
        archive.field("rally", rally);
        archive.field("mark", mark);
        archive.field("ranks", ranks);
        archive.field("leader", leader);
    }
    bool operator==(const Orders&) const = default;
};

struct Squad : Rig {
    Squad() { registry.value_type<Orders>("orders"); }

    static std::string tree_with(const std::string& orders) {
        return tree_of(R"({"type": "Run"})", R"("orders": {"type": "orders", "default": )" + orders + '}');
    }
};

TEST_CASE_FIXTURE(Squad, "a file writes an empty optional as null, and an array as a list of its length") {
    start(tree_with(R"({"rally": null, "ranks": [3, 4]})"));
    CHECK(keys().get<Orders>("orders") == Orders{.rally = {}, .mark = {}, .ranks = {3, 4}, .leader = {}});
    CHECK(contains(edit(tree_with(R"({"ranks": [3, 4, 5]})")).diagnostics().to_string(), "a list of 2"));
}

TEST_CASE_FIXTURE(Squad, "optionals, arrays and handles last through a save, and count in the hash") {
    start(tree_with("{}"));
    const std::uint64_t fresh = world().state_hash();
    for (const Orders& orders :
         {Orders{.rally = {}, .mark = {}, .leader = {}}, Orders{.mark = Flagless{}, .leader = {}},
          Orders{.mark = {}, .ranks = {0, 1}, .leader = {}}, Orders{.mark = {}, .leader = agent}}) {
        keys().set("orders", orders);
        CHECK(world().state_hash() != fresh);
        const SaveResult save = world().save();
        keys().set("orders", Orders{});
        REQUIRE(world().load_save(save.bytes()).message() == "");
        CHECK(keys().get<Orders>("orders") == orders);
    }
}

TEST_CASE_FIXTURE(Rig, "every NaN is saved alike, since processors differ in the one that they make") {
    start(tree_of(R"({"type": "Run"})", R"("x": {"type": "float"}, "at": {"type": "vec3"})"));
    const auto saved_with = [&](double number) {
        keys().set("x", number);
        keys().set("at", Vec3{0, number, 0});
        return world().save().bytes();
    };
    const double nan = std::numeric_limits<double>::quiet_NaN();
    CHECK(saved_with(nan) == saved_with(-nan));
}

}  // namespace
}  // namespace graft::testing
