// What an editor needs of the compiler: a game's types without the game, their description, and fixes.
#include <memory>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include <graft/compile.hpp>

#include "lint/terse_trees.hpp"

namespace graft::testing {
namespace {

Compiler compiler_of(const std::string& nodes_json) {
    return Compiler::without_game(NodesFile{"graft.nodes.json", FileContents::of(nodes_json)});
}

Diagnostics diagnostics_from(const Compiler& compiler, const std::string& text) {
    const auto files = std::make_shared<MemoryFiles>();
    files->write("a.tree.json", text);
    return compiler.compile("a.tree.json", files).diagnostics();
}

nlohmann::json entry_named(const nlohmann::json& list, const std::string& name) {
    for (const nlohmann::json& entry : list) {
        if (entry.at("name") == name) {
            return entry;
        }
    }
    return nullptr;
}

TEST_CASE("a compiler made from a world's list of types judges trees as that world does") {
    Rig rig;
    CHECK(rig.world().nodes_json() == rig.registry.to_nodes_json());
    const Compiler compiler = compiler_of(rig.world().nodes_json());
    CHECK(compiler.diagnostics().empty());
    CHECK(diagnostics_from(compiler, tree_of(terse::walk)).empty());
    CHECK(contains(diagnostics_from(compiler, tree_of(R"({"type": "Wlak"})")).to_string(),
                   R"(did you mean "Walk"?)"));
}

TEST_CASE("without a list of types, an unknown type is taken for the game's") {
    const Compiler compiler = Compiler::without_game(std::nullopt);
    CHECK(diagnostics_from(compiler, tree_of(R"({"type": "Yodel"})")).empty());
    CHECK(nlohmann::json::parse(compiler.vocabulary_json()).at("lists_game_types") == false);
}

TEST_CASE("a list of types that is wrong or unreadable gives errors that name it") {
    const NodesFile missing{"graft.nodes.json", FileContents::unreadable("no such file")};
    for (const Compiler& compiler :
         {compiler_of("{"), compiler_of(R"({"nodes": [{"name": "A"}]})"), Compiler::without_game(missing)}) {
        REQUIRE(compiler.diagnostics().has_errors());
        CHECK(compiler.diagnostics()[0].location().file == "graft.nodes.json");
    }
}

TEST_CASE("the vocabulary has the built-ins, the game's types, the value types and the functions") {
    const Rig rig;
    const auto vocabulary = nlohmann::json::parse(Compiler{rig.registry}.vocabulary_json());
    const nlohmann::json& nodes = vocabulary.at("nodes");
    CHECK(vocabulary.at("lists_game_types") == true);
    CHECK(entry_named(nodes, "Sees").at("builtin") == false);
    CHECK(entry_named(nodes, "Sees").at("kind") == "condition");
    CHECK(entry_named(nodes, "SubTree").at("kind") == "subtree");
    CHECK(entry_named(nodes, "StateMachine").at("kind") == "machine");
    CHECK(entry_named(nodes, "MemSequence").at("aborts").size() == 3);
    CHECK(entry_named(nodes, "MemSequence").at("takes_force") == true);
    CHECK(entry_named(entry_named(nodes, "WaitTime").at("params"), "seconds").at("min") == 0);
    CHECK(entry_named(vocabulary.at("types"), "vec3").is_object());
    CHECK(contains(vocabulary.at("functions").dump(), "abs(x)"));
}

TEST_CASE("a warning's fix is a JSON Patch that removes it") {
    using namespace terse;
    const Rig rig;
    const Compiler compiler{rig.registry};
    const std::string cooling = around("Cooldown", walk, R"("seconds": 1)");
    for (const std::string& root :
         {list("Sequence", {pause, walk}),
          list("MemSequence", {list("Selector", {with(walk, R"("disabled": true)")}), walk}),
          list("MemSelector", {list("MemSequence", {sees, cooling}, R"("abort": "both")"), walk})}) {
        INFO(root);
        const Diagnostics before = diagnostics_from(compiler, tree_of(root));
        REQUIRE(before.size() == 1);
        const Fix fix = before[0].fix().value_or(Fix{"", "[]"});
        CHECK_FALSE(fix.title.empty());
        const auto fixed = nlohmann::json::parse(tree_of(root)).patch(nlohmann::json::parse(fix.patch));
        CHECK(diagnostics_from(compiler, fixed.dump()).to_string() == "");
    }
}

}  // namespace
}  // namespace graft::testing
