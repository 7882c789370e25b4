#include "support/rig.hpp"

namespace graft::testing {
namespace {

std::string tree_with_keys(const std::string& keys) {
    return "{\"blackboard\": {\n" + keys +
           R"(}, "globals": {"alarm": {"type": "bool"}}, "root": {"type": "Run"}})";
}

TEST_CASE_FIXTURE(Rig, "an edit that renames, retypes or removes a required key is refused at its line") {
    files->write("main.tree.json", tree_with_keys(R"("health": {"type": "int"})"));
    const LoadResult loaded =
        world().load("main.tree.json", {.required_keys = {Key<int>{"health"}, {"alarm", "bool"}}});
    REQUIRE(static_cast<bool>(loaded));
    agent = world().spawn(*loaded, EntityId{1});
    keys().set("health", 7);

    const auto refusal_of = [&](const std::string& keys) {
        return edit(tree_with_keys(keys)).diagnostics().to_string();
    };
    const std::string use = R"(: error: the game uses the key "health" as an int)";
    CHECK(refusal_of(R"("health": {"type": "float"})") ==
          "main.tree.json:2:1" + use + ", so it cannot be a float\n");
    CHECK(refusal_of(R"("hp": {"type": "int", "was": ["health"]})") ==
          "main.tree.json:2:1" + use + ", so it cannot be renamed to \"hp\"\n");
    CHECK(contains(refusal_of(R"("helth": {"type": "int"})"), R"(renamed to "helth")"));
    CHECK(contains(refusal_of(""), "main.tree.json:1:2" + use + "; declare it"));
    CHECK(keys().get<int>("health") == 7);
    CHECK(refusal_of(R"("health": {"type": "int", "default": 9})") == "");
}

TEST_CASE_FIXTURE(Rig, "keys can be required of a tree that is loaded already") {
    start(tree_with_keys(R"("health": {"type": "int"})"));
    const LoadResult wrong = world().load("main.tree.json", {.required_keys = {Key<double>{"health"}}});
    CHECK_FALSE(static_cast<bool>(wrong));
    CHECK(contains(wrong.diagnostics().to_string(), "as a float, so it cannot be an int"));
    CHECK_FALSE(static_cast<bool>(world().load("main.tree.json", {.required_keys = {{"health", "mana"}}})));

    CHECK(*world().load("main.tree.json", {.required_keys = {Key<int>{"health"}}}) == tree);
    CHECK(edit(tree_with_keys("")).outcome() == ReloadOutcome::Refused);
}

}  // namespace
}  // namespace graft::testing
