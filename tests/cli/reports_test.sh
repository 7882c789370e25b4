#!/usr/bin/env bash
# Warnings, and the flags that say how `graft check` and `graft test` report.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh

empty='{"type": "Parallel", "children": []}'
sees='{"type": "Check", "params": {"expr": "now() > 1"}}'
guard='{"type": "MemSequence", "abort": "lower_priority", "children": ['$sees', {"type": "AlwaysRunning"}]}'

test_warnings() {
    exits 0 check --strict "$project/trees"
    equals stderr ''
    exits 0 test --strict "$project/trees"

    write_tree warn/sub.tree.json "$empty"
    for name in a b; do
        write_tree warn/$name.tree.json '{"type": "SubTree", "tree": "sub.tree.json"}'
        write warn/$name.scenario.json '{"tree": "'$name'.tree.json", "steps": [{}, {"restore": true}]}'
    done
    exits 0 check warn
    equals stdout '3 trees checked, no errors, 1 warning'
    equals stderr 'warn/sub.tree.json:1:10: warning: "Parallel" is empty, with no children; give it some, or remove it [empty-composite]
    1 | {"root": {"type": "Parallel", "children": []}}
      |          ^
      = used as a subtree at warn/a.tree.json:1:38
      = if it is meant, add "silence": ["empty-composite"] there'
    exits 1 check --strict warn
    has_warnings 1

    exits 0 run warn/a.scenario.json --save a.save
    equals stdout $'=> success\n=> success'
    has_warnings 1
    exits 0 run warn/a.scenario.json --load a.save
    has_warnings 1
    exits 0 test warn
    equals stdout '2 passed, 0 failed'
    has_warnings 1
    exits 1 test --strict warn
    equals stdout $'1 warning; --strict allows none\n2 passed, 0 failed'
}

test_instant_actions() {
    write instant/graft.nodes.json '{"nodes": [{"name": "Beep", "kind": "action", "instant": true}, {"name": "Go", "kind": "action"}]}'
    write_tree instant/beep.tree.json '{"type": "Sequence", "children": [{"type": "Beep"}, {"type": "Beep"}]}'
    exits 0 check --strict instant
    write_tree instant/go.tree.json '{"type": "Sequence", "children": [{"type": "Beep"}, {"type": "Go"}]}'
    exits 0 check instant
    has_warnings 1
}

test_assumed_types() {
    local root
    while read -r root; do
        write assumed/a.tree.json '{"blackboard": {"n": {"type": "int"}}, "root":
            {"type": "MemSelector", "children": ['"$root"', {"type": "B"}]}}'
        exits 0 check --strict assumed
    done <<'TABLE'
{"type": "Sequence", "children": [{"type": "A"}, {"type": "AlwaysRunning"}]}
{"type": "Sequence", "children": [{"type": "Emit", "params": {"event": "e"}}, {"type": "A"}]}
{"type": "MemSequence", "abort": "self", "children": [{"type": "A"}, {"type": "B"}]}
{"type": "MemSequence", "abort": "lower_priority", "children": [{"type": "A"}, {"type": "B"}]}
{"type": "MemSequence", "abort": "both", "children": [{"type": "A"}, {"type": "Cooldown", "params": {"seconds": 1}, "child": {"type": "B"}}]}
{"type": "MemSequence", "abort": "both", "services": [{"type": "S", "params": {"to": {"key": "n"}}}], "children": [{"type": "Check", "params": {"expr": "n > 0"}}, {"type": "B"}]}
{"type": "MemSequence", "abort": "both", "services": [{"type": "Set", "params": {"key": "n", "value": 1}}], "children": [{"type": "A", "params": {"at": {"key": "n"}}}, {"type": "B"}]}
{"type": "StateMachine", "states": [{"name": "a", "enter": {"type": "A"}, "child": {"type": "B"}, "transitions": [{"on": "failure", "finish": "failure"}]}]}
TABLE
}

test_subtree_by_itself() {
    write_tree alone/parts/guard.tree.json "$guard"
    write alone/parts/guard.scenario.json '{"tree": "guard.tree.json", "steps": [{}]}'
    exits 0 check alone
    matches stderr '\[abort-at-root\]$'

    local caller='{"type": "MemSelector", "children": [{"type": "SubTree", "tree": "PATH"}, {"type": "AlwaysRunning"}]}'
    write_tree alone/far/main.tree.json "${caller/PATH/../parts/guard.tree.json}"
    exits 0 check --strict alone
    write_tree alone/main.tree.json "${caller/PATH/parts/guard.tree.json}"
    exits 0 check --strict alone/parts/guard.tree.json
    exits 0 test --strict alone
}

test_globals() {
    declare_alarm() { write "$1" '{"globals": {"alarm": {'"$2"'}}, "root": {"type": "AlwaysSuccess"}}'; }
    declare_alarm games/one/a.tree.json '"type": "int"'
    declare_alarm games/two/a.tree.json '"type": "bool"'
    exits 0 check --strict games

    declare_alarm games/one/b.tree.json '"type": "int", "default": 2'
    exits 0 check games
    matches stderr '^games/one/b.tree.json:1:14: warning: the global "alarm" has another default.*\[globals-disagree\]$'
    matches stderr '= the other is at games/one/a.tree.json:1:14$'
    has_warnings 1

    declare_alarm games/one/b.tree.json '"type": "int", "default": 2, "silence": ["globals-disagree"]'
    write games/graft.nodes.json '{}'
    exits 0 check games
    matches stderr '^games/two/a.tree.json:1:14: warning: .* another type'
    has_warnings 1
}

test_json() {
    write_tree json/é.tree.json '{"type": "SubTree", "tree": "sub"}'
    write_tree json/sub '{"type": "Inverter"}'
    write_tree json/w.tree.json "$empty"
    exits 1 check --json json
    equals stderr ''
    equals stdout '{"checked":2,"diagnostics":[{"column":10,"file":"json/w.tree.json","line":1,"message":"\"Parallel\" is empty, with no children; give it some, or remove it","name":"empty-composite","notes":[],"severity":"warning"},{"column":10,"file":"json/sub","line":1,"message":"\"Inverter\" needs the field \"child\"","notes":[{"column":38,"file":"json/\u00e9.tree.json","line":1,"message":"used as a subtree"}],"severity":"error"}],"errors":1,"warnings":1}'

    write json/a.scenario.json '{"tree": "t", "files": {"t": {"root": {"type": "AlwaysSuccess"}}},
        "steps": [{"expect": {"status": "running"}}]}'
    exits 1 test --json json
    equals stderr ''
    equals stdout '{"diagnostics":[],"failed":1,"passed":0,"scenarios":[{"diagnostics":[{"actual":"success","column":41,"expected":"running","file":"json/a.scenario.json","line":2,"message":"step 1: the status differs","notes":[],"severity":"error"}],"file":"json/a.scenario.json","passed":false}],"warnings":0}'
}

test_colors() {
    write_tree color.tree.json "$empty"
    on_terminal() {
        call="check, on a terminal with $*"
        env -u NO_COLOR TERM=xterm "$@" graft="$graft" python3 -c \
            'import os, pty; pty.spawn([os.environ["graft"], "check", "color.tree.json"])' </dev/null >stdout
    }
    on_terminal
    matches stdout $'\e''\[1;33mwarning:'
    for setting in NO_COLOR=1 TERM=dumb; do
        on_terminal "$setting"
        matches stdout '^color.tree.json:1:10: warning: '
    done
}

# Waits until --watch has ended that many rounds, and checks how the last one went.
round() {
    for _ in {1..600}; do
        (($(grep -c '^--- ' stderr) < $1)) || break
        sleep 0.05
    done
    [[ $(grep '^--- ' stderr | sed -n "$1p") == "--- $2;"* ]] || fail "round $1 is not: $2"
}

test_watch() {
    write_tree watch/a.tree.json '{"type": "SubTree", "tree": "../elsewhere/sub"}'
    write watch/a.scenario.json '{"tree": "a.tree.json", "actions": {"Walk": "running"}, "steps": [{}]}'
    for command in check test; do
        rm -rf elsewhere watch/b.* watch/graft.nodes.json
        call="$command --watch"
        : >stderr
        timeout 120 "$graft" "$command" --watch watch >stdout 2>stderr &
        round 1 failed
        write_tree elsewhere/sub '{"type": "Walk"}'
        round 2 fine
        write watch/graft.nodes.json '{'
        round 3 failed
        rm watch/graft.nodes.json
        round 4 fine
        write "watch/b.$([[ $command == check ]] && echo tree || echo scenario).json" '{'
        round 5 failed
        kill $!
        wait $! || true
    done
}

test_warnings
test_assumed_types
test_subtree_by_itself
test_instant_actions
test_globals
test_json
test_colors
test_watch
((failures == 0))
