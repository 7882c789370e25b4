// Compiling without a world, and the outlines of files with errors.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <graft/compile.hpp>

#include "support/random_trees.hpp"
#include "support/rig.hpp"

namespace graft::testing {
namespace {

using Indexes = std::vector<NodeIndex>;

std::string text_in(const std::string& text, const TextRange& range) {
    return text.substr(range.begin.offset, range.end.offset - range.begin.offset);
}

/// Such as `Sequence(Act -Run(@Set))`, where a minus marks a disabled member and an at sign a service.
std::string shape_of(const Outline& outline, NodeIndex index = 0) {
    const OutlineNode& node = outline[index];
    std::string below;
    for (const NodeIndex service : node.written_services()) {
        below += " @" + shape_of(outline, service);
    }
    for (const NodeIndex child : node.written_children()) {
        below += ' ' + shape_of(outline, child);
    }
    return (node.is_disabled() ? "-" : "") + (node.is_state() ? node.label() : node.type()) +
           (below.empty() ? "" : '(' + below.substr(1) + ')');
}

struct Editor {
    CompileResult compile(const std::string& text) const {
        rig.files->write("main.tree.json", text);
        return Compiler{rig.registry}.compile("main.tree.json", rig.files);
    }
    Outline broken(const std::string& text) const {
        const CompileResult result = compile(text);
        CHECK_FALSE(static_cast<bool>(result));
        return result.outline();
    }

    Rig rig;
};

TEST_CASE_FIXTURE(Editor, "an outline has disabled members after the others") {
    const std::string text = tree_of(R"({"type": "Sequence",
        "services": [{"type": "Gone", "disabled": true}], "children": [
        {"type": "Selector", "disabled": true, "children": [
            {"type": "Act", "disabled": true}, {"type": "Check", "params": {"expr": "no_key"}}]},
        {"type": "Act"}, {"type": "SubTree", "tree": "missing", "disabled": true}, {"type": "Run"}]})");
    const CompileResult result = compile(text);
    CHECK(static_cast<bool>(result));
    rig.start(text);
    for (const Outline& outline : {result.outline(), rig.world().outline(rig.tree)}) {
        CHECK(shape_of(outline) == "Sequence(@-Gone -Selector(-Act Check) Act -SubTree Run)");
        CHECK(outline.nodes().size() == 3);
        CHECK(outline.disabled_nodes().size() == 5);
        CHECK(outline[0].children() == Indexes{1, 2});
        CHECK(outline[0].services().empty());
        CHECK(outline[5].params().at(0).text() == "no_key");
        CHECK(outline[5].params().at(0).is_expression());
        CHECK_FALSE(outline.is_truncated());
    }
}

TEST_CASE_FIXTURE(Editor, "an outline has editor data and ranges") {
    rig.files->write("sub", R"({"editor": [1], "root": {"type": "Act", "editor": "a \" // b"}})");
    const std::string transition = R"({"after": 1, "to": "é"})";
    const std::string state = R"({"name": "é", "transitions": [)" + transition +
                              R"(], "child": {"type": "SubTree", "tree": "sub"}})";
    const std::string text = "\xEF\xBB\xBF{\"editor\": { \"zoom\": 1.50, /* why */ \"at\": [ 1 ] },\r\n" +
                             (R"("root": {"type": "StateMachine", "editor": 7, "states": [)" + state + "]}}");
    const Outline outline = compile(text).outline();
    REQUIRE(outline.files().size() == 2);
    CHECK(outline.files()[0].editor() == R"({"zoom":1.50,"at":[1]})");
    CHECK(outline.files()[1].editor() == "[1]");
    CHECK(outline[0].editor() == "7");
    CHECK(outline[1].editor() == "");
    CHECK(outline[3].editor() == R"("a \" // b")");
    CHECK(text_in(text, outline[1].range()) == state);
    const TextRange& range = outline[1].transitions().at(0).range();
    CHECK(text_in(text, range) == transition);
    CHECK(range.end.line == 2);
    CHECK(range.end.column - range.begin.column == 23);
}

TEST_CASE_FIXTURE(Editor, "an outline covers nodes with errors") {
    rig.files->write("loop", tree_of(R"({"type": "SubTree", "tree": "main.tree.json"})"));
    const Outline outline = broken(tree_of(R"({"type": "Sequense", "children": [
        {"type": "WaitTime", "params": {"secnds": 1, "seconds": {"key": "gone", "expr": 2}}}, {"type": "Inverter"},
        {"type": "SubTree", "tree": "missing"}, {"type": "SubTree", "tree": "loop"},
        {"type": "Inverter", "children": [{"type": "Act", "blackboard": {"k": {"type": "nt"}}}]},
        {"type": "Act", "blackboard": {"k": {"type": "nt"}}}]})"));
    CHECK(shape_of(outline) == "Sequense(WaitTime Inverter SubTree SubTree(SubTree) Inverter(Act) Act)");
    CHECK_FALSE(outline[0].is_registered());
    CHECK(outline[0].kind() == NodeKind::Composite);
    CHECK(outline[1].params().at(0).name() == "secnds");
    CHECK(outline[1].params().at(1).text() == "gone");
    CHECK(outline.scopes().back().owner() == 8);
    CHECK(outline.scopes().back().keys().at(0).type() == "");
}

TEST_CASE_FIXTURE(Editor, "an outline covers bad transitions, also in a machine whose type is misspelt") {
    for (const std::string type : {"StateMachine", "StateMachin"}) {
        const Outline outline = broken(tree_of(R"({"type": ")" + type + R"(", "states": [
            {"name": "a", "transitions": [{"when": {"type": "Sees"}, "to": "gone"}, {"after": "x", "to": "b"}]},
            {"name": "b", "enter": {"type": "Act"}}], "transitions": [{"except": ["gone", "b"]}]})"));
        CHECK(shape_of(outline) == type + "(a b(Act) Sees)");
        CHECK(outline[0].transitions().at(0).except() == Indexes{2});
        CHECK(outline[0].transitions().at(0).target() == no_node);
        CHECK(outline[1].transitions().at(0).target() == no_node);
        CHECK(outline[1].transitions().at(0).target_name() == "gone");
        CHECK(outline[1].transitions().at(0).when_predicate() == 4);
        CHECK(outline[1].transitions().at(1).target() == 2);
    }
}

TEST_CASE_FIXTURE(Editor, "an outline is empty only when the file is not JSON") {
    CHECK(broken("{").files().empty());
    CHECK(broken(R"({"editor": 1})").files().at(0).editor() == "1");
    CHECK(shape_of(broken(R"({"format": 9, "root": {"type": "Act"}})")) == "Act");
    CHECK(shape_of(broken(R"({"type": "Act"})")) == "Act");
    std::string unknown;
    for (int count = 0; count < 600; ++count) {
        unknown += R"({"type": "Unknown"},)";
    }
    CHECK(broken(tree_of(R"({"type": "Sequence", "children": [)" + unknown + "{}]}")).nodes().size() == 602);
    rig.registry.action("Act", [] {});
    CHECK(shape_of(broken(tree_of(R"({"type": "Act"})"))) == "Act");
}

TEST_CASE_FIXTURE(Editor, "disabled members cannot multiply without end through subtrees") {
    std::string disabled;
    std::string uses;
    for (int count = 0; count < 500; ++count) {
        disabled += R"({"disabled": true},)";
        uses += R"({"type": "SubTree", "tree": "sub"},)";
    }
    rig.files->write("sub",
                     tree_of(R"({"type": "Sequence", "children": [)" + disabled + R"({"type": "Act"}]})"));
    const Outline outline =
        compile(tree_of(R"({"type": "Sequence", "children": [)" + uses + R"({"type": "Act"}]})")).outline();
    CHECK(outline.is_truncated());
    CHECK(outline.nodes().size() == 1502);
    CHECK(outline.disabled_nodes().size() == 200'000);
}

void collect_values(nlohmann::json& value, std::vector<nlohmann::json*>& values) {
    values.push_back(&value);
    if (value.is_structured()) {
        for (nlohmann::json& member : value) {
            collect_values(member, values);
        }
    }
}

/// One change that leaves it JSON.
std::string damaged(const std::string& text, Dice& dice) {
    nlohmann::json root = nlohmann::json::parse(text);
    std::vector<nlohmann::json*> values;
    collect_values(root, values);
    const auto junk = dice.one_of<nlohmann::json>(
        {nullptr, true, -1, "a.tree.json", nlohmann::json::array({1}), nlohmann::json::object()});
    const nlohmann::json other = dice.one_in(2) ? junk : *values[dice.below(values.size())];
    nlohmann::json& victim = *values[dice.below(values.size())];
    if (!victim.is_object()) {
        victim = other;
        return root.dump();
    }
    const char* const field =
        dice.one_of({"type", "children", "child", "services", "states", "transitions", "when", "to", "except",
                     "name", "params", "tree", "blackboard", "weight", "disabled"});
    if (dice.one_in(4)) {
        victim["disabled"] = true;
    } else if (victim.erase(field) == 0 || dice.one_in(2)) {
        victim[field] = dice.one_in(3) ? nlohmann::json::array({other}) : other;
    }
    return root.dump();
}

/// Walks an outline from its root, and counts what is wrong with it.
struct Soundness {
    void expect(bool holds) { faults += holds ? 0 : 1; }

    void visit(NodeIndex index, bool is_enabled) {
        const OutlineNode& node = outline[index];
        ++visited;
        expect(is_enabled ? index == next_enabled++ : index >= outline.nodes().size());
        const auto object =
            nlohmann::json::parse(text_in(files.at(node.location().file), node.range()), nullptr, false);
        expect(!object.is_discarded() && node.guard_length() <= node.children().size());
        expect(node.is_state() || node.type().empty() || object.value("type", "") == node.type());
        for (const Indexes* members : {&node.written_services(), &node.written_children()}) {
            for (const NodeIndex member : *members) {
                expect(outline[member].parent() == index);
                visit(member, is_enabled && !outline[member].is_disabled());
            }
        }
        const NodeIndex machine = node.is_state() ? node.parent() : index;
        for (const OutlineTransition& transition : node.transitions()) {
            Indexes states = transition.except();
            states.push_back(transition.target());
            for (const NodeIndex state : states) {
                expect(state == no_node || (outline[state].is_state() && outline[state].parent() == machine));
            }
            expect(transition.when_predicate() == no_node ||
                   outline[transition.when_predicate()].parent() == machine);
        }
    }

    const Outline& outline;
    const TreeFiles& files;
    std::size_t visited = 0;
    NodeIndex next_enabled = 0;
    int faults = 0;
};

struct IdleDecorator {
    static Status tick(Child child) { return child.tick(); }
};

struct IdleComposite {
    static Status tick(Children /*children*/) { return Status::Success; }
};

Registry<> types_of_random_trees() {
    Registry<> registry;
    for (const char* name : {"Work", "Nap", "Doze"}) {
        registry.action(name, [] { return Status::Running; }).accept_any_params();
    }
    registry.service("Sense", [] {}).accept_any_params();
    registry.condition("Lucky", [] { return true; });
    registry.decorator<IdleDecorator>("Twice");
    registry.composite<IdleComposite>("TakeTurns");
    return registry;
}

TEST_CASE("any damaged file has a sound outline, and the diagnostics that a world gives") {
    std::uint64_t with_errors = 0;
    const Registry<> registry = types_of_random_trees();
    const Compiler compiler{registry};
    constexpr std::uint64_t rounds = 200;
    for (std::uint64_t seed = 0; seed < rounds; ++seed) {
        CAPTURE(seed);
        Dice dice{seed};
        TreeFiles files = random_trees(dice);
        for (std::size_t count = 1 + dice.below(6); count > 0; --count) {
            std::string& text = files[dice.one_in(4) ? "sub.tree.json" : "a.tree.json"];
            text = damaged(text, dice);
        }
        const auto source = std::make_shared<MemoryFiles>();
        for (const auto& [path, text] : files) {
            source->write(path, text);
        }
        const CompileResult result = compiler.compile("a.tree.json", source);
        with_errors += result ? 0U : 1U;
        World world{registry, {.files = source}};
        const LoadResult loaded = world.load("a.tree.json");
        CHECK(result.diagnostics().to_string() == loaded.diagnostics().to_string());

        const Outline outline = result.outline();
        REQUIRE(outline.files().at(0).path() == "a.tree.json");
        const auto top = nlohmann::json::parse(files["a.tree.json"]);
        if (top.contains("root") && top["root"].is_object()) {
            REQUIRE_FALSE(outline.nodes().empty());
            Soundness soundness{outline, files};
            soundness.visit(0, true);
            CHECK(soundness.faults == 0);
            CHECK(soundness.visited == outline.nodes().size() + outline.disabled_nodes().size());
        }
        if (loaded) {
            CHECK(shape_of(world.outline(*loaded)) == shape_of(outline));
        }
    }
    CHECK(with_errors > rounds / 2);
    CHECK(with_errors < rounds);
}

}  // namespace
}  // namespace graft::testing
