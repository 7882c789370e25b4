#include "source/marked_files.hpp"

namespace graft::testing {

namespace {

std::string machine_with(const std::string& transition) {
    return R"({"type": "StateMachine", "states": [{"name": "idle", "transitions": [)" + transition + "]}]}";
}

}  // namespace

TEST_CASE("the fields of a file") {
    check_files({
        {R"({"$schema": "s", "format": 1.0, "comment": "c", "editor": null, "blackboard": {}, "globals": {},
             "root": {"type": "Act", "id": "a", "comment": "c", "editor": [1], "params": {}, "services": []}})",
         {}},
        {"@[]", {"must be an object"}},
        {"@{}", {R"(needs the field "root")"}},
        {R"({@"Root": {"type": "Act"}})", {R"(letter case matters: did you mean "root"?)"}},
        {R"(@{"type": "Sequence", "id": "a", "children": []})", {R"(inside { "root": ... })"}},
        {R"({"format": @2, "novelty": 1})", {"format 2 is too new"}},
        {R"({"format": @0, "root": {"type": "Act"}})", {R"("format" must be 1, not 0)"}},
    });
}

TEST_CASE("the fields of a node") {
    check_roots(
        {
            {R"(@"Act")", {"a node must be an object"}},
            {"@{}", {R"(needs the field "type")"}},
            {R"({@"Type": "Act"})", {R"(did you mean "type"?)"}},
            {R"({"type": @3})", {"must be text"}},
            {R"({"type": @"Fly"})", {"the game registers no such type"}},
            {R"({"type": @"MemSequnce", "children": []})", {R"(did you mean "MemSequence"?)"}},
            {R"({"type": "Act", @"speed": 1})", {R"(has no field "speed")"}},
            {R"({"type": "Act", "id": @""})", {"empty text"}},
            {R"({"type": "Act", @"children": []})", {"an action has no nodes below it"}},
            {R"({"type": "Act", @"tree": "a.tree.json"})", {R"(has no field "tree")"}},
            {R"(@{"type": "Sequence"})", {R"(needs the field "children")"}},
            {R"({"type": "Sequence", @"child": {"type": "Act"}})", {R"(a list, under "children")"}},
            {R"({"type": "Sequence", "children": @{"type": "Act"}})", {"must be a list"}},
            {R"(@{"type": "Inverter"})", {R"(needs the field "child")"}},
            {R"({"type": "Inverter", @"children": [{"type": "Act"}]})", {R"(one node, under "child")"}},
            {R"(@{"type": "SubTree"})", {R"(needs the field "tree")"}},
            {R"({"type": "Inverter", "id": "a", "child": {"type": "Act", "id": @"a"}})", {"duplicate id"}},
            {R"({"type": "Act", "services": [{"type": "Set", "id": "a", "params": {"key": "n", "value": 1}}], "id": @"a"})",
             {"duplicate id"}},
            {R"({"type": "Selector", "abort": "both", "children": []})", {}},
            {R"({"type": "Selector", "abort": @"lower", "children": []})", {R"("lower_priority")"}},
            {R"({"type": "RandomSelector", "abort": "self", "children": []})", {}},
            {R"({"type": "Parallel", "abort": @"both", "children": []})", {R"("none" or "self")"}},
            {R"({"type": "Inverter", @"abort": "self", "child": {"type": "Act"}})",
             {"only the built-in composites"}},
            {R"({"type": "Selector", "children": [{"type": "Act", @"weight": 2}]})",
             {"belongs only on a child of"}},
            {R"({"type": "RandomSelector", "children": [{"type": "Act", "weight": @true}]})",
             {"must be a number"}},
        },
        R"("n": {"type": "int"})");
}

TEST_CASE("params") {
    check_roots(
        {
            {R"(@{"type": "WaitTime"})", {R"(needs "params" with "seconds")"}},
            {R"({"type": "WaitTime", "params": @{}})", {R"(needs the param "seconds")"}},
            {R"({"type": "WaitTime", "params": {@"secnds": 1}})", {R"(did you mean "seconds"?)"}},
            {R"({"type": "WaitTime", @"seconds": 1})", {R"(move it inside "params")"}},
            {R"({"type": "WaitTime", @"seconds": 1, "params": {}})", {R"(move it inside "params")"}},
            {R"({"type": "Act", "params": {@"speed": 1}})", {"it has none"}},
            {R"({"type": "WaitTime", "params": {"seconds": 0}})", {}},
            {R"({"type": "WaitTime", "params": {"seconds": @-0.1}})", {"at least 0"}},
            {R"({"type": "WaitTime", "params": {"seconds": @"1.5"}})", {"remove the quotes"}},
            {R"({"type": "WaitTime", "params": {"seconds": @"1,5"}})", {"no comma"}},
            {R"({"type": "WaitTicks", "params": {"ticks": 3.0}})", {}},
            {R"({"type": "WaitTicks", "params": {"ticks": @2.5}})", {"a whole number"}},
            {R"({"type": "WaitTicks", "params": {"ticks": @1e30}})", {"too large"}},
            {R"({"type": "WaitTicks", "params": {"ticks": @9223372036854775808}})",
             {"to 9223372036854775807"}},
            {R"({"type": "Repeat", "params": {"count": @0}, "child": {"type": "Act"}})", {"at least 1"}},
            {R"({"type": "Parallel", "params": {"repeat": @{"key": "n"}}, "children": []})",
             {"cannot be bound"}},
            {R"({"type": "Check", "params": {"expr": @{"expr": "true"}}})", {"must be text"}},
            {R"({"type": "WaitTime", "params": {"seconds": @{"key": "n", "expr": "n"}}})", {"not both"}},
            {R"({"type": "WaitTime", "params": {"seconds": {"key": @1}}})", {"must be text"}},
            {R"({"type": "WaitTime", "params": {"seconds": {"key": "n", @"default": 1}}})",
             {"a binding has no field"}},
            {R"({"type": "Log", "params": {"message": @null}})", {"must be a bool, a number"}},
        },
        R"("n": {"type": "int"})");
}

TEST_CASE("a literal that was meant as a binding is told how to be one") {
    check_roots(
        {
            {R"({"type": "WaitTime", "params": {"seconds": @"n"}})", {R"({ "key": "n" })"}},
            {R"({"type": "WaitTime", "params": {"seconds": @"n * 2"}})", {R"({ "expr": "n * 2" })"}},
            {R"({"type": "WaitTime", "params": {"seconds": {@"Key": "n"}}})", {R"(did you mean "key"?)"}},
            {R"({"type": "Set", "params": {"key": "n", "value": @"n - 1"}})", {R"({ "expr": "n - 1" })"}},
            {R"({"type": "Set", "params": {"key": "n", "value": {@"expression": "n"}}})",
             {R"(did you mean "expr"?)"}},
            {R"({"type": "Set", "params": {"key": "text", "value": "n - 1"}})", {}},
        },
        R"("n": {"type": "int"}, "text": {"type": "string"})");
}

TEST_CASE("declarations of keys") {
    std::vector<Refusal> table{
        {R"("_a1": {"type": "entity", "default": 18446744073709551615}, "größe": {"type": "float", "comment": ""})",
         {}},
        {R"("a": {"type": "int", "default": 3.0}, "b": {"type": "float", "default": 3})", {}},
        {R"(@"1a": {"type": "int"}, @"a b": {"type": "int"}, @"none": {"type": "int"}, @"": {"type": "int"})",
         Lines(4, "cannot name a key")},
        {R"("a": @6)", {"must be declared like"}},
        {R"("a": @{"default": 6})", {R"(needs the field "type")"}},
        {R"("a": {"type": @"Weapon"})", {R"("bool", "int", "float", "string", "vec3", "entity" or "tree")"}},
        {R"("a": {"type": "int", @"value": 6})", {R"("default")"}},
        {R"("a": {"type": "int", "default": @1.5})", {"a whole number"}},
        {R"("a": {"type": "bool", "default": @1})", {"true or false"}},
        {R"("a": {"type": "vec3", "default": @[1, 2]})", {"a list of 3 numbers"}},
        {R"("a": {"type": "vec3", "default": @[1, 2, "3"]})", {"one of its items is not a number"}},
        {R"("a": {"type": "entity", "default": @-1})", {"from 0"}},
    };
    for (Refusal& row : table) {
        row.marked = tree_of(R"({"type": "Act"})", row.marked);
    }
    check_files(table);
}

TEST_CASE("services") {
    std::vector<Refusal> table{
        {R"({"type": "Scan", "interval": 0.5, "jitter": 0.5, "id": "a", "comment": "", "disabled": false})",
         {}},
        {R"({"type": @"Scam"})", {R"(unknown service "Scam"; did you mean "Scan"?)"}},
        {R"({"type": @"Act"})", {"an action, not a service"}},
        {R"({"type": "Scan", "jitter": @0.1})", {"at most"}},
        {R"({"type": "Scan", "interval": @-1, "jitter": 0.1})", {"at least 0"}},
        {R"({"type": "Scan", @"intervall": 1, "jitter": 0.1})", {R"(did you mean "interval"?)"}},
        {R"({"type": "Scan", "interval": @{"expr": "1"}})", {"cannot be bound"}},
        {R"({"type": "Scan", @"services": []})", {R"(has no field "services")"}},
    };
    for (Refusal& row : table) {
        row.marked = R"({"type": "Act", "services": [)" + row.marked + "]}";
    }
    table.push_back({R"({"type": @"Scan"})", {R"(list it in a node's "services")"}});
    for (const auto& [root, words] : table) {
        Rig rig;
        rig.registry.service("Scan", [] {});
        check_errors(rig, {{"main.tree.json", tree_of(root)}}, words);
    }
}

TEST_CASE("a disabled member is absent, whatever it holds") {
    Rig rig;
    rig.start(tree_of(R"({"type": "Sequence", "services": [{"disabled": true}], "children": [
        {"type": "Gone", "id": "a", "disabled": true, "x": 1},
        {"type": "SubTree", "tree": "main.tree.json", "disabled": true},
        {"type": "Act", "id": "a", "disabled": false}]})"));
    CHECK(rig.tick() == "Act");
    check_roots({
        {R"({"type": "Act", @"disabled": true})", {"belongs only on a member"}},
        {R"({"type": "Inverter", "child": {"type": "Act", @"disabled": false}})",
         {"belongs only on a member"}},
        {R"({"type": "Sequence", "children": [{"type": "Act", "disabled": @"true"}]})",
         {"remove the quotes"}},
    });
}

TEST_CASE("states and transitions") {
    check_roots({
        {R"(@{"type": "StateMachine"})", {R"(needs the field "states")"}},
        {R"({"type": "StateMachine", "states": @[]})", {"at least one"}},
        {R"({"type": "StateMachine", "states": [{"name": "a"}, {"name": @"a"}]})", {"duplicate state"}},
        {R"({"type": "StateMachine", "states": [{"name": "a", @"type": "Act"}]})", {R"(goes under "child")"}},
        {R"({"type": "StateMachine", "states": [{@"Name": "a", "transitions": [{"after": 1, "to": "a"}]}]})",
         {R"(did you mean "name"?)"}},
        {R"({"type": "StateMachine", "states": [{"name": "a"}], "transitions": [{"event": "E", "to": "a", "except": ["a", @"b"]}]})",
         {R"(no state "b")"}},
        {machine_with(
             R"({"event": "E", "on": "done", "after": 0, "when": "true", "finish": "failure", "comment": ""})"),
         {}},
        {machine_with(R"({"after": 1, "to": @"idel"})"), {R"(did you mean "idle"?)"}},
        {machine_with(R"(@{"to": "idle"})"), {"needs a trigger"}},
        {machine_with(R"(@{"after": 1})"), {R"(needs "to", "finish" or "back")"}},
        {machine_with(R"(@{"after": 1, "to": "idle", "finish": "success"})"), {"only one of"}},
        {machine_with(R"({"after": 1, @"target": "idle"})"), {R"(has no field "target")"}},
        {machine_with(R"({"after": 1, "finish": @"running"})"), {R"("success" or "failure")"}},
        {machine_with(R"({"after": @-1, "to": "idle"})"), {"at least 0"}},
        {machine_with(R"({"on": @"running", "to": "idle"})"), {R"(or "done")"}},
        {machine_with(R"({"event": "E", "to": "idle", @"except": []})"), {"only the machine's own"}},
        {machine_with(R"({"when": @true, "to": "idle"})"), {"text or an object"}},
        {machine_with(R"({"when": @{"expr": "true"}, "to": "idle"})"), {"as plain text"}},
    });
}

TEST_CASE("a game's type hides the built-in of its name, with all its rules") {
    Rig rig;
    for (const std::string name : {"Sequence", "SubTree", "WaitTime"}) {
        rig.registry.action(name, [&rig, name] { rig.note(name); });
    }
    check_errors(rig, {{"main.tree.json", tree_of(R"({"type": "Sequence", @"children": []})")}},
                 {"has no nodes below it"});
    rig.start(tree_of(
        R"({"type": "MemSequence", "children": [{"type": "Sequence"}, {"type": "SubTree"}, {"type": "WaitTime"}]})"));
    CHECK(rig.tick() == "Sequence SubTree WaitTime");
}

TEST_CASE("a game's params are checked like the built-in ones") {
    const std::vector<Refusal> table{
        {R"({"id": 2.0, "hit": {"key": "n"}})", {}},
        {R"({"id": @6, "hit": {"key": "n"}})", {"from 1 to 5"}},
        {R"({"id": 1, "hit": @3})", {"is an output"}},
        {R"({"id": 1, "hit": @{"expr": "n"}})", {"is an output"}},
        {R"({"id": 1, "hit": {"key": @"x"}})", {"needs a key of the type int"}},
        {R"(@{"hit": {"key": "n"}})", {R"(needs the param "id")"}},
    };
    for (const auto& [params, words] : table) {
        Rig rig;
        rig.registry.action(
            "Fire", [](int id, int& hit) { hit = id; }, param<int>("id", {.min = 1, .max = 5}),
            output<int>("hit"));
        // The node's own "id" must not pass for the param of that name.
        const std::string root = R"({"type": "Fire", "id": "a", "params": )" + params + '}';
        check_errors(rig,
                     {{"main.tree.json", tree_of(root, R"("n": {"type": "int"}, "x": {"type": "float"})")}},
                     words);
    }
}

}  // namespace graft::testing
