#include <cstdint>

#include "source/marked_files.hpp"

namespace graft::testing {

namespace {

constexpr std::string_view int_n = R"("n": {"type": "int", "default": 1})";

std::string check_node(const std::string& expression) {
    return R"({"type": "Check", "params": {"expr": ")" + expression + R"("}})";
}

/// `path` has its quotes, so that it can take a mark.
std::string subtree_node(const std::string& path, const std::string& params = "") {
    return R"({"type": "SubTree", "tree": )" + path + R"(, "params": {)" + params + "}}";
}

std::string sequence_of(const Lines& children) {
    std::string list;
    for (const std::string& child : children) {
        list += (list.empty() ? "" : ",\n") + child;
    }
    return R"({"type": "Sequence", "children": [)" + list + "]}";
}

std::string under_inverters(std::size_t count, const std::string& node) {
    return repeated(R"({"type": "Inverter", "child": )", count) + node + repeated("}", count);
}

std::string machine_when(const std::string& when) {
    return R"({"type": "StateMachine", "states": [{"name": "a", "transitions": [{"to": "a", "when": )" +
           when + "}]}]}";
}

std::string machine_whose(const std::string& field, const std::string& node) {
    return R"({"type": "StateMachine", "states": [{"name": "a", ")" + field + R"(": )" + node + "}]}";
}

std::string with_globals(const std::string& globals, const std::string& root) {
    return R"({"globals": {)" + globals + R"(}, "root": )" + root + '}';
}

void check_set(const Files& marked, const Lines& words) {
    Rig rig;
    check_errors(rig, marked, words);
}

}  // namespace

TEST_CASE("a name is looked up in the node, its ancestors, the file, then the globals") {
    Rig rig;
    rig.start(R"({
        "globals": {"a": {"type": "int", "default": 4}, "b": {"type": "int", "default": 4},
                    "c": {"type": "int", "default": 4}, "d": {"type": "int", "default": 4}},
        "blackboard": {"a": {"type": "int", "default": 3}, "b": {"type": "int", "default": 3},
                       "c": {"type": "int", "default": 3}, "digits": {"type": "int"}},
        "root": {"type": "ForceSuccess",
            "blackboard": {"a": {"type": "int", "default": 2}, "b": {"type": "int", "default": 2}},
            "child": {"type": "Set", "blackboard": {"a": {"type": "int", "default": 1}},
                "params": {"key": "digits", "value": {"expr": "a * 1000 + b * 100 + c * 10 + d"}}}}})");
    rig.tick();
    CHECK(rig.keys().get<std::int64_t>("digits") == 1234);
}

TEST_CASE("a node's keys are visible to its services, but not to its weight, siblings or parent") {
    check_roots({
        {R"({"type": "Act", "blackboard": {"n": {"type": "int"}}, "services": [{"type": "Set", "params": {"key": "n", "value": 1}}]})",
         {}},
        {R"({"type": "PrioritySelector", "blackboard": {"n": {"type": "int"}}, "children": [{"type": "Act", "weight": {"expr": "n"}}]})",
         {}},
        {R"({"type": "RandomSelector", "children": [{"type": "Act", "blackboard": {"n": {"type": "int"}}, "weight": {"key": @"n"}}]})",
         {"unknown key"}},
        {sequence_of({R"({"type": "Act", "blackboard": {"n": {"type": "int"}}})", check_node("@n > 0")}),
         {"unknown key"}},
        {R"({"type": "Repeat", "params": {"count": {"key": @"n"}}, "child": {"type": "Act", "blackboard": {"n": {"type": "int"}}}})",
         {"unknown key"}},
    });
}

TEST_CASE("a binding must have the type that is wanted") {
    check_roots(
        {
            {R"({"type": "WaitTime", "params": {"seconds": {"key": "n"}}})", {}},
            {R"({"type": "WaitTicks", "params": {"ticks": {"key": @"x"}}})",
             {R"(must be an int, but the key "x" is a float)"}},
            {R"({"type": "Check", "params": {"expr": @"n"}})", {"must be a bool"}},
            {R"({"type": "Set", "params": {"key": "x", "value": 1}})", {}},
            {R"({"type": "Set", "params": {"key": "n", "value": @0.5}})", {"a whole number"}},
            {R"({"type": "RandomSelector", "children": [{"type": "Act", "weight": {"expr": @"n > 0"}}]})",
             {"must be a float"}},
            {machine_when(R"(@"n")"), {R"("when" must be a bool)"}},
        },
        R"("n": {"type": "int"}, "x": {"type": "float"})");
}

TEST_CASE("each use of a subtree has its own keys, unless a param makes one an alias") {
    Rig rig;
    rig.files->write(
        "add.tree.json",
        tree_of(
            sequence_of({R"({"type": "Set", "params": {"key": "n", "value": {"expr": "n + 1"}}})",
                         R"({"type": "Set", "params": {"key": "sum", "value": {"expr": "sum * 10 + n"}}})"}),
            R"("n": {"type": "int", "default": 1}, "sum": {"type": "int"})"));
    rig.files->write(
        "relay.tree.json",
        tree_of(subtree_node(R"("add.tree.json")", R"("sum": {"key": "out"})"), R"("out": {"type": "int"})"));
    rig.start(tree_of(sequence_of({subtree_node(R"("add.tree.json")", R"("sum": {"key": "total"})"),
                                   subtree_node(R"("add.tree.json")", R"("sum": {"key": "total"}, "n": 5.0)"),
                                   subtree_node(R"("relay.tree.json")", R"("out": {"key": "total"})")}),
                      R"("total": {"type": "int"}, "n": {"type": "int", "default": 7})"));
    rig.tick();
    rig.tick();
    CHECK(rig.keys().get<std::int64_t>("total") == 262'363);
    CHECK(rig.keys().get<std::int64_t>("n") == 7);
}

TEST_CASE("a subtree's params") {
    const std::vector<Refusal> table{
        {R"(@"sped": 1)", {R"(did you mean "speed"?)"}},
        {R"(@"alarm": true)", {R"(has no key "alarm" in its "blackboard")"}},
        {R"("speed": @true)", {"must be a number"}},
        {R"("speed": @"n")", {R"({ "key": "n" })"}},
        {R"("speed": {"key": @"n"})", {"needs a key of the type float"}},
        {R"("speed": {"key": @"gone"})", {"unknown key"}},
        {R"("speed": {"expr": @"n > 0"})", {"must be a float"}},
    };
    for (const auto& [params, words] : table) {
        check_set(
            {{"main.tree.json", tree_of(subtree_node(R"("sub.tree.json")", params), int_n)},
             {"sub.tree.json",
              R"({"blackboard": {"speed": {"type": "float"}}, "globals": {"alarm": {"type": "bool"}}, "root": )" +
                  check_node("speed > 1") + '}'}},
            words);
    }
}

TEST_CASE("a subtree sees neither its caller's keys nor its caller's globals") {
    const std::string use = subtree_node(R"("sub.tree.json")");
    for (const std::string& caller : {tree_of(use, int_n), with_globals(std::string{int_n}, use)}) {
        check_set({{"main.tree.json", caller}, {"sub.tree.json", tree_of(check_node("@n > 0"))}},
                  {"unknown key"});
    }
}

TEST_CASE("a subtree's path starts at the calling file") {
    check_set({{"main.tree.json", tree_of(subtree_node(R"(".\\ai\\boss.tree.json")"))},
               {"ai/boss.tree.json", tree_of(sequence_of({subtree_node(R"("../shared/弾.tree.json")"),
                                                          subtree_node(R"(@"main.tree.json")")}))},
               {"shared/弾.tree.json", tree_of(R"({"type": "Act"})")}},
              {R"(cannot read the subtree "ai/main.tree.json": no such file)"});
}

TEST_CASE("a cycle of subtrees is shown as a chain") {
    check_roots({{subtree_node(R"(@"./main.tree.json")"), {"main.tree.json -> main.tree.json"}}});
    check_set({{"main.tree.json", tree_of(subtree_node(R"("a.tree.json")"))},
               {"a.tree.json", tree_of(subtree_node(R"("x/b.tree.json")"))},
               {"x/b.tree.json", tree_of(subtree_node(R"(@"../a.tree.json")"))}},
              {": a.tree.json -> x/b.tree.json -> a.tree.json"});
}

TEST_CASE("a cycle hides no other problem") {
    check_set(
        {{"main.tree.json",
          tree_of(sequence_of(
              {subtree_node(R"("sub")"), subtree_node(R"(@"main.tree.json")"), check_node("@n > 0")}))},
         {"sub", tree_of(sequence_of({subtree_node(R"(@"main.tree.json")"), subtree_node(R"(@"gone")")}))}},
        {"a cycle", "unknown key", "a cycle", "no such file"});
}

TEST_CASE("all files must agree on a global") {
    const std::vector<Refusal> table{
        {R"("alarm": {"type": "int", "default": 0.0, "comment": "the same"})", {}},
        {R"(@"alarm": {"type": "float"})", {"another type at first.tree.json:1:14"}},
        {R"(@"alarm": {"type": "int", "default": 1})", {"another default at first.tree.json:1:14"}},
    };
    for (const auto& [globals, words] : table) {
        const std::string first = R"("alarm": {"type": "int"})";
        const std::string second = with_globals(globals, R"({"type": "Act"})");
        check_set({{"main.tree.json", tree_of(subtree_node(R"("first.tree.json")"))},
                   {"first.tree.json", with_globals(first, subtree_node(R"("second.tree.json")"))},
                   {"second.tree.json", second}},
                  words);
        Rig rig;
        REQUIRE(rig.world().load_text("first.tree.json", with_globals(first, R"({"type": "Act"})")));
        check_errors(rig, {{"main.tree.json", second}}, words);
    }
}

TEST_CASE("a transition's node must be a predicate") {
    const Lines refused{"must be a predicate"};
    check_roots(
        {
            {machine_when(under_inverters(1, sequence_of({R"({"type": "Sees"})", check_node("true")}))), {}},
            {machine_when(R"(@{"type": "AlwaysSuccess"})"), refused},
            {machine_when('@' + sequence_of({})), refused},
            {machine_when('@' + sequence_of({R"({"type": "Sees"})", R"({"type": "Act"})"})), refused},
            {machine_when(R"(@{"type": "Selector", "abort": "self", "children": [{"type": "Sees"}]})"),
             refused},
            {machine_when(
                 R"(@{"type": "Sees", "services": [{"type": "Set", "params": {"key": "n", "value": 1}}]})"),
             refused},
        },
        int_n);
}

TEST_CASE("a machine cannot be anywhere inside an enter or an exit") {
    const std::string inner = machine_whose("child", R"({"type": "Act"})");
    check_roots({
        {machine_whose("child", inner), {}},
        {machine_whose("enter", '@' + inner), {R"(cannot be inside "enter")"}},
        {machine_whose("exit", under_inverters(2, '@' + inner)), {R"(cannot be inside "exit")"}},
    });
    const std::string use = subtree_node(R"("sub.tree.json")");
    check_set(
        {{"main.tree.json",
          tree_of(sequence_of({machine_whose("enter", '@' + use), use, machine_whose("exit", '@' + use)}))},
         {"sub.tree.json", tree_of(inner)}},
        Lines(2, "this reaches the one at sub.tree.json:1:10"));
}

TEST_CASE("one load reports every problem, each once") {
    const std::string use = subtree_node(R"("sub.tree.json")");
    check_set(
        {{"main.tree.json",
          tree_of(sequence_of({R"({"type": @"Sequnce", "services": [{"type": @"Scan"}], "children": [)" +
                                   check_node("@m > 0") + "]}",
                               R"({"type": "Set", "params": {"key": @"m", "value": {"expr": "n +@"}}})",
                               subtree_node(R"(@"gone.tree.json")"),
                               subtree_node(R"("torn.tree.json")", R"("n": 1)"), use, use,
                               subtree_node(R"("sub.tree.json")", R"(@"n": 1)")}),
                  int_n)},
         {"sub.tree.json", tree_of(sequence_of({R"({"type": @"Fly"})", check_node("@n > 0")}))},
         {"torn.tree.json", "{@"}},
        {"Sequence", "unknown service", "unknown key", "unknown key", "expected a value", "no such file",
         "has no key", "unknown node type", "unknown key", "ends too early"});
}

TEST_CASE("one mistake gives one error") {
    const std::string root = R"("root": )" + check_node("n > 0") + '}';
    check_files({
        {R"({"blackboard": {"n": {"type": @"integer"}}, )" + root, {R"("int")"}},
        {R"({"blackboard": {"n": @6}, )" + root, {"must be declared"}},
        {R"({"blackboard": @["n"], )" + root, {"must be an object"}},
        {R"({@"blackbord": {"n": {"type": "int"}}, )" + root, {R"("blackboard")"}},
        {R"({@"global": {"n": {"type": "int"}}, )" + root, {R"("globals")"}},
    });
    check_roots({
        {R"({"type": "Inverter", @"Blackboard": {"n": {"type": "int"}}, "child": )" + check_node("n > 0") +
             '}',
         {R"("blackboard")"}},
        {R"({"type": @"Invertor", "blackboard": {"n": {"type": "int"}}, "child": )" + check_node("n > 0") +
             '}',
         {"Inverter"}},
        {R"({"type": @"RandomSelecter", "children": [{"type": "Act", "weight": 2}]})", {"RandomSelector"}},
        {R"({"type": "Set", "params": {"key": @"gone", "value": {"speed": 1}}})", {"unknown key"}},
        {machine_when(R"({"type": @"Seas"})"), {"Sees"}},
        {machine_when(R"(@{"type": "Inverter"})"), {R"(needs the field "child")"}},
        {machine_when(under_inverters(1, subtree_node(R"(@"gone.tree.json")"))), {"no such file"}},
        {machine_when(R"({"type": "Sees"})").insert(1, R"("services": [{"type": @"Scan"}], )"),
         {"unknown service"}},
    });
}

TEST_CASE("a load stops after 500 errors") {
    const Lines errors = errors_of(Rig{}.load(tree_of(sequence_of(Lines(2000, check_node("gone"))))));
    REQUIRE(errors.size() == 501);
    CHECK(contains(errors.back(), "stopped after 500 errors"));
}

TEST_CASE("nodes may be nested 256 deep, subtrees included") {
    const std::string act = R"({"type": "Act"})";
    Rig rig;
    rig.start(tree_of(under_inverters(255, act)));
    CHECK(rig.tick() == "Act");
    check_roots({{under_inverters(256, '@' + act), {"256"}}});

    const std::string sub = tree_of(under_inverters(127, act));
    check_set({{"main.tree.json", tree_of(under_inverters(127, subtree_node(R"("sub")")))}, {"sub", sub}},
              {});
    check_set(
        {{"main.tree.json",
          tree_of(sequence_of({subtree_node(R"("sub")"), under_inverters(127, subtree_node(R"(@"sub")"))}))},
         {"sub", sub}},
        {"256"});

    Files chain{{"main.tree.json", tree_of(subtree_node(R"("2")"))}};
    for (int depth = 2; depth < 1000; ++depth) {
        chain[std::to_string(depth)] =
            tree_of(subtree_node((depth == 256 ? "@\"" : "\"") + std::to_string(depth + 1) + '"'));
    }
    check_set(chain, {"256"});
}

TEST_CASE("a tree may have 200,000 nodes, with its subtrees") {
    const std::string act = R"({"type": "Act"})";
    const std::string sub = tree_of(sequence_of(Lines(998, act)));
    // The root, 999 leaves, and 199 uses of 1,000 nodes each.
    Lines children(999, act);
    children.resize(999 + 199, subtree_node(R"("sub")"));
    check_set({{"main.tree.json", tree_of(sequence_of(children))}, {"sub", sub}}, {});
    children.back() = subtree_node(R"(@"sub")");
    children.push_back(act);
    check_set({{"main.tree.json", tree_of(sequence_of(children))}, {"sub", sub}}, {"200,000"});
}

TEST_CASE("subtrees that double at each level are refused before they are expanded") {
    Rig rig;
    for (int level = 0; level < 100; ++level) {
        rig.files->write(std::to_string(level),
                         tree_of(sequence_of(Lines(2, subtree_node('"' + std::to_string(level + 1) + '"')))));
    }
    rig.files->write("100", tree_of(R"({"type": "Act"})"));
    const Lines errors = errors_of(rig.world().load("0"));
    REQUIRE(errors.size() == 1);
    CHECK(contains(errors[0], "200,000"));
}

}  // namespace graft::testing
