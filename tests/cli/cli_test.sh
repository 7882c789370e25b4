#!/usr/bin/env bash
# The graft program as a shell or a build server sees it.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh

test_calls() {
    exits 0 --help
    for command in check run test schema graph nodes import; do
        matches stdout "^ +$command "
    done
    exits 0 check --help
    matches stdout '--nodes'
    exits 0 --version
    matches stdout '^graft [0-9]+\.[0-9]+\.[0-9]+$'

    for wrong in '' frobnicate check run test 'run a b' 'check --frob a' 'check a --nodes' 'schema --for cats' \
        'schema --for scenario --nodes a'; do
        read -ra arguments <<<"$wrong"
        exits 2 "${arguments[@]}"
        equals stdout ''
        matches stderr .
    done
    for command in check run test; do
        exits 1 "$command" gone.json
        matches stderr '^gone.json:1:1: error: .*no such file'
    done
}

test_inputs() {
    local file status line words
    # Tabs would merge around an empty column.
    while IFS=';' read -r file status line words; do
        exits "$status" check "$project/tests/inputs/$file"
        if [[ $status == 0 ]]; then
            equals stderr ''
        else
            matches stderr "/$file:(${line:-1}):[0-9]+: error: .*$words"
            has_errors 1
            equals stdout ''
        fi
    done < <(tail -n +2 "$project/tests/inputs/expected.tsv" | tr '\t' ';')
}

test_folders() {
    write_tree 'ai/a.tree.json' '{"type": "SubTree", "tree": "deep/é 弾/sub.tree.json"}'
    write_tree 'ai/b.tree.json' '{"type": "SubTree", "tree": "deep/é 弾/sub.tree.json"}'
    write_tree 'ai/deep/é 弾/sub.tree.json' '{"type": "AlwaysSuccess"}'
    write ai/notes.json 'not a tree'
    write ai/._a.tree.json 'not a tree'
    exits 0 check ai/ ./ai/a.tree.json
    equals stdout '3 trees checked, no errors'

    write_tree 'ai/deep/é 弾/sub.tree.json' '{"type": "Inverter"}'
    write ai/c.tree.json '{'
    exits 1 check ai
    matches stderr '^ai/deep/é 弾/sub.tree.json:1:10: error: '
    matches stderr '^ai/c.tree.json:1:2: error: '
    has_errors 2

    mkdir empty
    exits 1 check empty
    matches stderr 'no file named \*.tree.json'
}

test_assumed_types() {
    write assumed.tree.json '{"blackboard": {"n": {"type": "int"}}, "root": {
        "type": "StateMachine", "services": [{"type": "Look", "params": {"at": {"key": "n"}}}],
        "states": [{"name": "a", "child": {"type": "Look", "params": {"any": [{}]}},
                    "transitions": [{"when": {"type": "Look"}, "to": "a"}]}]}}'
    exits 0 check assumed.tree.json
    equals stderr ''

    local root words
    while IFS='|' read -r root words; do
        write_tree assumed.tree.json "$root"
        exits 1 check assumed.tree.json
        matches stderr "$words"
    done <<'TABLE'
{"type": "Squad", "children": []}|unknown node type "Squad".*graft.nodes.json
{"type": "Retry", "child": {"type": "Look"}}|unknown node type "Retry"
{"type": "alwayssuccess"}|did you mean "AlwaysSuccess"
{"type": "Look", "services": [{"type": "SET"}]}|did you mean "Set"
{"type": "Look", "range": 3}|inside "params"
{"type": "Look", "params": {"at": {"expr": "gone + 1"}}}|unknown key "gone"
{"type": "Look", "blackboard": {"w": {"type": "Weapon"}}}|"entity" or "tree"
TABLE
}

test_nodes_files() {
    write game/graft.nodes.json '{"types": [{"name": "Weapon"}], "nodes": [
        {"name": "Shoot", "kind": "action", "params": [{"name": "shots", "type": "int", "min": 1}]},
        {"name": "Retry", "kind": "decorator"}]}'
    write game/mod/graft.nodes.json '{"nodes": [{"name": "Dance", "kind": "action"}]}'
    write game/ai/deep/a.tree.json '{"blackboard": {"w": {"type": "Weapon", "default": {"damage": 3}}},
        "root": {"type": "Retry", "child": {"type": "Shoot", "params": {"shots": 2}}}}'
    write_tree game/mod/b.tree.json '{"type": "Dance"}'
    exits 0 check game
    cd game/ai/deep
    exits 0 check a.tree.json
    cd "$scratch"

    exits 1 check --nodes game/graft.nodes.json game/mod
    matches stderr 'unknown node type "Dance"'
    write_tree game/c.tree.json '{"type": "Shoot", "params": {"shots": 0}}'
    exits 1 check game
    matches stderr '^game/c.tree.json:1:48: error: "shots" must be a whole number of at least 1'

    exits 1 check --nodes gone.json game
    has_errors 1
    write game/graft.nodes.json '{"types": [{"name": "int"}], "nodes": [
        {"name": "Shoot", "kind": "acton"},
        {"name": "Aim", "kind": "action", "params": [{"name": "at", "type": "int", "min": 2, "max": 1}]},
        {"name": "Aim", "kind": "condition"},
        {"name": "Aim", "kind": "service", "params": [{"name": "at", "type": "Vector"}]}]}'
    exits 1 check game
    matches stderr '^game/graft.nodes.json:1:21: error: .*already a value type "int"'
    matches stderr '^game/graft.nodes.json:2:35: error: .*did you mean "action"'
    matches stderr '^game/graft.nodes.json:3:18: error: .*a min above its max'
    matches stderr '^game/graft.nodes.json:4:18: error: "Aim" is listed twice'
    matches stderr '^game/graft.nodes.json:5:78: error: unknown value type "Vector"'
    has_errors 5
    exits 1 schema --nodes game/graft.nodes.json
    equals stdout ''
}

# write_scenario FILE TRACE: the second step expects that line, and gives "Walk=success => success".
write_scenario() {
    write "$1" '{"tree": "t", "actions": {"Walk": ["running", "success"]},
        "files": {"t": {"root": {"type": "MemSequence", "children": [
            {"type": "Log", "params": {"message": "hello"}}, {"type": "Walk"}]}}},
        "steps": [{}, {"expect": {"trace": ["'"$2"'"]}}]}'
}

test_scenarios() {
    write_scenario runs/right.scenario.json 'Walk=success => success'
    write_scenario runs/deep/wrong.scenario.json 'Walk=running => running'
    exits 0 run runs/deep/wrong.scenario.json
    equals stdout $'+Walk=running => running\nWalk=success => success'
    matches stderr hello

    exits 0 test runs/right.scenario.json
    equals stdout '1 passed, 0 failed'
    exits 1 test runs
    matches stderr '^runs/deep/wrong.scenario.json:4:[0-9]+: error: step 2'
    matches stderr 'expected: +Walk=running => running$'
    matches stderr 'actual: +Walk=success => success$'
    tail -n 1 stdout >last_line
    equals last_line '1 passed, 1 failed'
}

test_full_disk() {
    local command status
    write_tree full/a.tree.json '{"type": "AlwaysSuccess"}'
    write full/a.scenario.json '{"tree": "a.tree.json", "steps": [{}]}'
    for command in 'check --json full' 'test full' 'run full/a.scenario.json' 'graph full/a.tree.json' nodes schema; do
        read -ra arguments <<<"$command"
        status=0
        "$graft" "${arguments[@]}" >/dev/full 2>stderr || status=$?
        [[ $status == 1 ]] || fail "graft $command exits with $status when its output is lost"
        matches stderr 'cannot write'
    done
}

test_expected_reloads() {
    local good='{"root": {"type": "AlwaysSuccess"}}' bad='{"root": {"type": "AlwaysSucess"}}' file edit actual expected
    write_tree reloads/t '{"type": "AlwaysRunning"}'
    steps() { write reloads/s.json '{"tree": "t", "steps": ['"$1]}"; }

    for edit in "applied t $good" "refused t $bad" "unchanged mistyped $good"; do
        read -r actual file edit <<<"$edit"
        steps '{"reload": {"'"$file"'": '"$edit"'}}'
        exits 0 test reloads/s.json
        for expected in applied refused unchanged; do
            steps '{"reload": {"'"$file"'": '"$edit"'}, "expect": {"reload": "'$expected'"}}'
            if [[ $expected == "$actual" ]]; then
                exits 0 test reloads/s.json
            else
                exits 1 test reloads/s.json
                matches stderr 'step 1: the reload differs'
                matches stderr "actual: +$actual"
            fi
        done
    done

    steps '{"reload": {"t": '"$good"'}}, {"reload": {"t": '"$bad"'}}, {"restore": true, "expect": {"status": "success"}},
        {"reload": {}, "expect": {"reload": "refused"}}'
    exits 0 test reloads/s.json

    steps '{"expect": {"reload": "applied"}}'
    exits 1 test reloads/s.json
    matches stderr 'this step has no "reload"'
    steps '{"reload": {}, "expect": {"reload": "aplied"}}'
    exits 1 test reloads/s.json
    matches stderr 'did you mean "applied"'
}

test_linked_folders() {
    write_tree links/pack/ai/guard.tree.json '{"type": "SubTree", "tree": "../common/attack.tree.json"}'
    write_tree links/pack/common/attack.tree.json '{"type": "AlwaysSuccess"}'
    write links/game/common/attack.tree.json 'the wrong file'
    ln -s ../pack/ai links/game/ai
    write links/game/s.json '{"tree": "ai/guard.tree.json", "steps": [{"expect": {"status": "success"}}]}'
    exits 0 check links/game/ai links/game/ai/../common
    exits 0 graph links/game/ai/guard.tree.json
    exits 0 test links/game/s.json
}

test_scenario_faults() {
    local tree='{"blackboard": {"foe": {"type": "entity"}}, "root": {"type": "AlwaysRunning"}}' file before
    write faults/t "$tree"
    scenario() { write faults/s.json '{"tree": "t", '"$1}"; }

    scenario '"format": 2, "later": 1, "steps": []'
    exits 1 run faults/s.json
    matches stderr 'format 2 is too new'
    has_errors 1

    scenario '"steps": [{"reload": {"t": {}, "./t": {}}}]'
    exits 1 run faults/s.json
    matches stderr '^faults/s.json:1:46: error: .*"t" twice'

    scenario '"steps": [{"dt": 2e9, "ticks": 5}]'
    exits 1 run faults/s.json
    equals stdout '=> running'
    matches stderr 'past the limit of 100 years'

    scenario '"steps": [{"set": {"foe": 18446744073709551615}, "expect": {"values": {"foe": -1}}}]'
    exits 1 test faults/s.json
    matches stderr 'the key "foe" differs'

    scenario '"format": 1, "steps": [{}]'
    for file in faults/s.json faults/t; do
        before=$(<"$file")
        exits 1 run faults/s.json --save "./$file"
        matches stderr 'the save would replace'
        equals "$file" "$before"
    done
}

test_calls
test_inputs
test_folders
test_assumed_types
test_nodes_files
test_scenarios
test_expected_reloads
test_linked_folders
test_scenario_faults
test_full_disk
((failures == 0))
