// Traits on their way through graft.nodes.json, and into an outline.
#include <nlohmann/json.hpp>

#include <graft/compile.hpp>

#include "language/schema/nodes_file.hpp"
#include "nodes/builtins.hpp"
#include "scenario/game_types.hpp"
#include "support/rig.hpp"
#include "support/twin_game.hpp"
#include "support/twins.hpp"

namespace graft::testing {
namespace {

struct ListedTypes {
    explicit ListedTypes(const std::string& text) {
        if (const auto document = detail::Document::parse("graft.nodes.json", text, problems)) {
            detail::read_nodes_file(*document, catalog, problems);
        }
    }

    detail::Catalog catalog = detail::builtin_catalog();
    detail::Problems problems;
};

TEST_CASE("every trait comes back from graft.nodes.json") {
    const Results results{ChildPolicy::Threshold,
                          {Status::Running},
                          {},
                          {Status::Success, Status::Failure},
                          {Status::Failure},
                          true,
                          true,
                          true,
                          true,
                          "n",
                          "m"};
    NodeDefinition type{.name = "Odd", .kind = NodeKind::Composite};
    type.params = {{.name = "n", .type = "int"},
                   {.name = "m", .type = "int"},
                   {.name = "e", .type = "string", .form = ParamForm::Literal}};
    type.traits = {results,
                   {{"n", ParamIs::AtMost, 1.5, results}, {"m", ParamIs::Absent}},
                   true,
                   true,
                   true,
                   true,
                   true,
                   false,
                   false,
                   "e",
                   "e",
                   Decider::Itself,
                   {"t {n}", "s \"é\"", "f", "c {weight}", "r"}};
    type.tick = [](NodeCall& /*call*/) -> Outcome { return Status::Success; };
    Registry<> registry;
    registry.add(type);
    add_twins(registry);
    REQUIRE(registry.diagnostics().to_string().empty());

    const ListedTypes listed{registry.to_nodes_json()};
    CHECK(listed.problems.diagnostics().to_string().empty());
    for (const char* name : {"Odd", "Recharge", "Allowance", "Quorum"}) {
        CHECK(listed.catalog.find_node(name)->traits.to_json() == registry.find_node(name)->traits.to_json());
    }
    CHECK(listed.catalog.find_node("Recharge")->traits.can_refuse);
    const auto written = nlohmann::json::parse(listed.catalog.find_node("Odd")->traits.to_json());
    CHECK(written.size() == 11);
    CHECK(written.at("words").size() == 5);
    CHECK(written.at("results_if").at(0).at("limit") == 1.5);
    CHECK(written.at("results") == nlohmann::json::parse(R"({"children": "threshold", "alone": ["running"],
        "after_success": [], "after_failure": ["success", "failure"], "after_running": ["failure"], "retests": true,
        "keeps_place": true, "waits": true, "is_harmless": true, "successes": "n", "failures": "m"})"));
}

TEST_CASE("graft.nodes.json gives a tool the warnings that the game gets") {
    std::size_t warnings = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const TwinGame game{seed, true};
        const NodesFile listed{"graft.nodes.json", FileContents::of(TwinGame::types().to_nodes_json())};
        CHECK(
            Compiler::without_game(listed).compile("main.tree.json", game.files).diagnostics().to_string() ==
            game.diagnostics.to_string());
        warnings += game.diagnostics.size();
    }
    CHECK(warnings > 20);
}

TEST_CASE("bad traits in graft.nodes.json are refused with the cause") {
    const std::vector<std::pair<std::string, std::string>> table{
        {"[]", "must be an object"},
        {R"({"can_refus": true})", R"(did you mean "can_refuse")"},
        {R"({"can_refuse": "yes"})", "can_refuse"},
        {R"({"can_refuse": true, "can_refuse": true})", "duplicate"},
        {R"({"decided_by": "me"})", "last_child"},
        {R"({"results": null})", "must be an object"},
        {R"({"results": {"children": "Only"}})", "only"},
        {R"({"results": {"alone": "failure"}})", "must be a list"},
        {R"({"results": {"alone": ["failed"]}})", "failure"},
        {R"({"results": {"children": "threshold"}})", "does not suit its kind"},
        {R"({"results_if": [1]})", "must be an object"},
        {R"({"results_if": [{}]})", R"("param")"},
        {R"({"results_if": [{"param": "n", "limit": "1"}]})", "limit"},
        {R"({"results_if": [{"param": "m"}]})", R"(no param "m")"},
        {R"({"takes_weights": true})", "only a composite"},
        {R"({"sends_event": "n"})", "must be literal text"},
        {R"({"words": {"title": 1}})", "title"},
        {R"({"words": {"failure": "{m}"}})", R"(no param "m")"},
    };
    for (const auto& [traits, words] : table) {
        const ListedTypes listed{R"({"nodes": [{"name": "Gate", "kind": "decorator",
            "params": [{"name": "n", "type": "int"}], "traits": )" +
                                 traits + "}]}"};
        const std::string report = traits + '\n' + listed.problems.diagnostics().to_string();
        REQUIRE_MESSAGE(listed.problems.diagnostics().size() == 1, report);
        CHECK_MESSAGE(contains(listed.problems.diagnostics()[0].message(), words), report);
    }
    const ListedTypes listed{R"({"nodes": [{"name": "Put", "kind": "action",
        "params": [{"name": "k", "type": "int", "key_name": true, "default": 3}]}]})"};
    CHECK(contains(listed.problems.diagnostics().to_string(), "has a default, which its form cannot have"));
}

TEST_CASE_FIXTURE(Rig,
                  "an outline has each node's traits and defaults, also where it is disabled or in error") {
    add_twins(registry);
    files->write("main", tree_of(R"({"type": "Quorum", "children": [{"type": "Recharge"}, {"type": "Gone"},
        {"type": "Recharge", "disabled": true}]})"));
    const Outline outline = Compiler{registry}.compile("main", files).outline();
    CHECK(outline[0].traits().decided_by == Decider::LastChildWithSameResult);
    REQUIRE(outline[0].defaults().size() == 1);
    CHECK(outline[0].defaults()[0].name() == "wait_for_all");
    CHECK(outline[0].defaults()[0].text() == "false");
    CHECK(outline[1].traits().can_refuse);
    CHECK(outline[2].traits().to_json() == "{}");
    CHECK(&outline[3].traits() == &outline[1].traits());
}

}  // namespace
}  // namespace graft::testing
