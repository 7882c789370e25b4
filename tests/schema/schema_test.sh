#!/usr/bin/env bash
# The schemas in schemas/ are current, and another validator reads them as the loader does.
set -euo pipefail
shopt -s nullglob
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh
cd "$project"

# validate SCHEMA FILE...: one run of python3-jsonschema, which first checks the schema against its draft.
validate() {
    local schema=$1 instances=()
    shift
    for file; do
        instances+=(--instance "$file")
    done
    /usr/bin/python3 -m jsonschema --validator Draft7Validator --output pretty "${instances[@]}" "$schema" \
        >"$scratch/verdicts" 2>"$scratch/complaints" || true
}
was_accepted() { grep -Fqx "===[SUCCESS]===($1)===" "$scratch/verdicts"; }
was_refused() { grep -Fqx "===[ValidationError]===($1)===" "$scratch/complaints"; }

accepts() {
    validate "$@"
    for file in "${@:2}"; do
        was_accepted "$file" || fail "$1 refuses $file: $(head -n 20 "$scratch/complaints")"
    done
}

for kind in tree scenario nodes; do
    "$graft" schema --for "$kind" | cmp -s - "schemas/$kind.schema.json" ||
        fail "stale; run: graft schema --for $kind > schemas/$kind.schema.json"
done

# Every example: a tree beside a list of the game's types must also pass the schema made from that list.
mapfile -t examples < <(find trees tools tests/conformance tests/save -name node_modules -prune -o -name '*.json' -print)
mapfile -t tree_examples < <(printf '%s\n' "${examples[@]}" | grep '\.tree\.json$')
mapfile -t scenario_examples < <(printf '%s\n' "${examples[@]}" | grep '\.scenario\.json$')
mapfile -t lists < <(printf '%s\n' "${examples[@]}" | grep '/graft\.nodes\.json$')
accepts schemas/tree.schema.json tests/inputs/{clean,whole-float}.tree.json "${tree_examples[@]}"
accepts schemas/scenario.schema.json "${scenario_examples[@]}"
accepts schemas/nodes.schema.json "${lists[@]}"
for list in "${lists[@]}"; do
    "$graft" schema --nodes "$list" >"$scratch/game.schema.json"
    accepts "$scratch/game.schema.json" "$(dirname "$list")"/*.tree.json
done

# add_case VERDICT JSON, then agree SCHEMA ARGUMENT...: the schema, and graft with those arguments and the file,
# must both give each case its verdict.
verdicts=()
files=()
add_case() {
    files+=("$scratch/${#files[@]}.json")
    verdicts+=("$1")
    printf '%s\n' "$2" >"${files[-1]}"
}

agree() {
    local index file status
    validate "$1" "${files[@]}"
    for index in "${!files[@]}"; do
        file=${files[index]}
        status=0
        "$graft" "${@:2}" "$file" >"$scratch/output" 2>&1 || status=$?
        if [[ ${verdicts[index]} == good ]]; then
            was_accepted "$file" || fail "the schema refuses $(<"$file")"
            [[ $status == 0 ]] || fail "the loader refuses $(<"$file"): $(<"$scratch/output")"
        else
            was_refused "$file" || fail "the schema accepts $(<"$file")"
            [[ $status == 1 ]] || fail "the loader exits with $status for $(<"$file")"
        fi
    done
    verdicts=()
    files=()
}

# Each row is the verdict of both the schema and the loader, where the JSON goes, and the JSON.
while read -r verdict place json; do
    case $place in
        transition) json='{"type": "StateMachine", "states": [{"name": "a", "transitions": ['$json']}]}' ;;
        service) json='{"type": "Walk", "services": ['$json']}' ;;
        child) json='{"type": "Sequence", "children": ['$json']}' ;;
        key) json='{"type": "Walk", "blackboard": {'$json'}}' ;;
    esac
    [[ $place == file ]] || json='{"blackboard": {"n": {"type": "int"}}, "root": '$json'}'
    add_case "$verdict" "$json"
done <<'TABLE'
good file {"$schema": "s", "format": 1, "comment": "", "editor": [null], "root": {"type": "Walk"}}
bad file []
bad file {}
bad file {"format": 2, "root": {"type": "Walk"}}
bad file {"comment": 1, "root": {"type": "Walk"}}
bad file {"name": "a", "root": {"type": "Walk"}}
bad file {"globals": [], "root": {"type": "Walk"}}
good root {"type": "Walk", "id": "a", "editor": 1, "params": {"a": null, "b": {"key": "n"}, "c": {"expr": "n"}}}
bad root "Walk"
bad root {}
bad root {"type": ""}
bad root {"type": "alwaysSuccess"}
bad root {"type": "Walk", "id": ""}
bad root {"type": "Walk", "speed": 1}
good root {"type": "Walk", "silence": ["repeated-action"]}
bad root {"type": "Walk", "silence": ["everything"]}
bad root {"type": "Walk", "silence": "repeated-action"}
bad root {"type": "Walk", "children": []}
bad root {"type": "Walk", "disabled": false}
bad root {"type": "Walk", "params": {"a": {"key": "n", "expr": "n"}}}
bad root {"type": "Walk", "params": {"a": {"key": 1}}}
bad root {"type": "Walk", "params": {"a": {"expr": "n", "b": 1}}}
bad root {"type": "Sequence"}
bad root {"type": "Inverter"}
bad root {"type": "Inverter", "child": [{"type": "Walk"}]}
bad root {"type": "Inverter", "abort": "self", "child": {"type": "Walk"}}
good root {"type": "Parallel", "abort": "self", "params": {"repeat": true}, "children": [{"type": "Walk"}]}
bad root {"type": "Parallel", "abort": "both", "children": []}
bad root {"type": "Parallel", "params": {"repeat": {"expr": "true"}}, "children": []}
bad root {"type": "PrioritySelector", "params": {"fallback": true}, "children": []}
good root {"type": "RandomSelector", "children": [{"type": "Walk", "weight": -1}, {"type": "Walk", "weight": {"key": "n"}}]}
bad root {"type": "RandomSelector", "children": [{"type": "Walk", "weight": "2"}]}
good root {"type": "WaitTicks", "params": {"ticks": 3.0}}
bad root {"type": "WaitTicks", "params": {"ticks": 2.5}}
bad root {"type": "WaitTicks", "params": {"ticks": true}}
bad root {"type": "WaitTime"}
bad root {"type": "WaitTime", "params": {"seconds": -1}}
bad root {"type": "WaitTime", "params": {"seconds": {}}}
bad root {"type": "Repeat", "params": {"count": 0}, "child": {"type": "Walk"}}
bad root {"type": "Check", "params": {"expr": true}}
bad root {"type": "Emit", "params": {"event": {"key": "n"}}}
bad root {"type": "Set", "params": {"key": "n"}}
bad root {"type": "Set", "params": {"key": {"key": "n"}, "value": 1}}
bad root {"type": "SubTree"}
bad root {"type": "SubTree", "tree": "0.json", "params": {"a": {"expr": 1}}}
bad root {"type": "StateMachine", "states": []}
bad root {"type": "StateMachine", "states": [{}]}
bad root {"type": "StateMachine", "states": [{"name": "a", "final": 1}]}
bad root {"type": "StateMachine", "states": [{"name": "a", "enter": {"type": "Walk", "weight": 1}}]}
bad root {"type": "StateMachine", "states": [{"name": "a"}], "transitions": [{"event": "E", "to": "a", "except": [1]}]}
good child {"disabled": true, "type": "Inverter", "anything": 1}
bad child {"type": "Walk", "disabled": 1}
bad child {"type": "Walk", "weight": 1}
bad child null
good service {"type": "Look", "interval": 1, "jitter": 0.5}, {"disabled": true}
bad service {"type": "Look", "interval": -1}
bad service {"type": "Look", "blackboard": {}}
bad service {"type": "Log", "params": {"message": 1}}
good key "弾_1": {"type": "vec3", "default": [1, 2, 3.5]}
bad key "1a": {"type": "int"}
bad key "a-b": {"type": "int"}
bad key "true": {"type": "int"}
bad key "a": 1
bad key "a": {"type": "Weapon"}
bad key "a": {"type": "vec3", "default": [1, 2, "3"]}
bad key "a": {"type": "entity", "default": -1}
bad key "a": {"type": "string", "default": null}
good transition {"when": {"type": "Sees"}, "to": "a"}, {"on": "done", "when": "n > 0", "finish": "success"}
bad transition {"to": "a"}
bad transition {"after": 1}
bad transition {"after": 1, "to": "a", "finish": "success"}
bad transition {"when": {"type": "Inverter"}, "to": "a"}
bad transition {"event": "E", "to": "a", "except": []}
good file {"events": {"A": {}, "B": {"data": {"x": "int[]"}, "keep": 0, "comment": ""}}, "shared": {"k": {"type": "tree"}}, "root": {"type": "Walk"}}
bad file {"events": [], "root": {"type": "Walk"}}
bad file {"events": {"A": {"keep": -1}}, "root": {"type": "Walk"}}
bad file {"events": {"A": {"fields": {}}}, "root": {"type": "Walk"}}
bad file {"events": {"A": {"data": {"x": 1}}}, "root": {"type": "Walk"}}
bad file {"shared": {"k": {}}, "root": {"type": "Walk"}}
good key "k": {"type": "vec3[]", "default": [[1, 2, 3]]}
bad key "k": {"type": "int[]", "default": 1}
bad key "k": {"type": "int[]", "default": [true]}
bad key "k": {"type": "tree", "default": 1}
good transition {"event": "E", "do": {"type": "Walk"}}
good transition {"when": "true", "for": 1, "back": true, "force": true}
bad transition {"after": 1, "do": {"type": "Walk"}}
bad transition {"event": "E", "back": true, "to": "a"}
bad transition {"for": 1, "to": "a"}
bad transition {"when": "true", "for": 1, "after": 1, "to": "a"}
bad transition {"when": "true", "to": "a", "force": 1}
good service {"type": "Look", "on_start": true}
bad service {"type": "Look", "on_start": 1}
good root {"type": "SubTree", "tree": {"key": "t"}, "blackboard": {"t": {"type": "tree"}}}
bad root {"type": "SubTree", "tree": {"expr": "t"}, "blackboard": {"t": {"type": "tree"}}}
good root {"type": "Cooldown", "params": {"seconds": 1, "name": "c", "begins": "end"}, "child": {"type": "Walk"}}
bad root {"type": "Cooldown", "params": {"seconds": 1, "begins": "never"}, "child": {"type": "Walk"}}
bad root {"type": "Token", "child": {"type": "Walk"}}
bad root {"type": "Token", "params": {"name": "t", "count": 0}, "child": {"type": "Walk"}}
bad root {"type": "Emit", "params": {"event": "E", "to": "all"}}
bad root {"type": "ForEach", "params": {"list": [1], "item": 1}, "child": {"type": "Walk"}}
bad root {"type": "ForEach", "params": {"list": 1, "item": {"key": "n"}}, "child": {"type": "Walk"}}
bad root {"type": "MemSelector", "force": true, "children": []}
TABLE
agree schemas/tree.schema.json check

cat >"$scratch/game.nodes" <<'JSON'
{ "types": [ { "name": "stance" } ], "nodes": [
  { "name": "Go", "kind": "action", "params": [
    { "name": "to", "type": "vec3" }, { "name": "pace", "type": "int", "default": 1, "min": 1, "max": 3 },
    { "name": "pose", "type": "stance", "optional": true }, { "name": "foe", "type": "entity", "optional": true },
    { "name": "loud", "type": "bool", "optional": true, "literal_only": true },
    { "name": "steps", "type": "int", "optional": true, "output": true } ] },
  { "name": "Look", "kind": "service" }, { "name": "Gate", "kind": "decorator" }, { "name": "Turns", "kind": "composite" },
  { "name": "Log", "kind": "condition" } ] }
JSON
while read -r verdict place json; do
    [[ $place == root ]] || json='{"type": "Go", "params": {"to": [0, 0, 0], '$json'}}'
    add_case "$verdict" '{"blackboard": {"n": {"type": "int"}, "s": {"type": "stance", "default": {"a": 1}}}, "root": '"$json}"
done <<'TABLE'
good param "pace": 3, "pose": {"any": [1]}, "foe": 7, "loud": true, "steps": {"key": "n"}
good param "pace": {"expr": "n + 9"}, "pose": {"key": "s"}
bad param "pase": 1
bad param "pace": 0
bad param "pace": 4
bad param "pace": 1.5
bad param "pace": "n"
bad param "pace": {"kye": "n"}
bad param "pose": {"key": 1}
bad param "foe": -1
bad param "loud": {"expr": "true"}
bad param "steps": 1
bad param "steps": {"expr": "n"}
good root {"type": "Gate", "services": [{"type": "Look"}], "child": {"type": "Turns", "children": [{"type": "Log"}]}}
bad root {"type": "Walk"}
bad root {"type": "Look"}
bad root {"type": "Go"}
bad root {"type": "Go", "params": {}}
bad root {"type": "Go", "params": {"to": [0, 0]}}
bad root {"type": "Gate"}
bad root {"type": "Turns", "abort": "self", "children": []}
bad root {"type": "Log", "params": {"message": 1}}
bad root {"type": "Log", "services": [{"type": "Go"}]}
TABLE
"$graft" schema --nodes "$scratch/game.nodes" >"$scratch/game.schema.json"
agree "$scratch/game.schema.json" check --nodes "$scratch/game.nodes"

echo '{"blackboard": {"n": {"type": "int"}}, "root": {"type": "AlwaysSuccess"}}' >"$scratch/leaf"
while read -r verdict place json; do
    case $place in
        top) json='{"tree": "leaf", "steps": [], '$json'}' ;;
        step) json='{"tree": "leaf", "conditions": {"C": true}, "actions": {"A": "running"}, "services": {"S": {}}, "steps": [{'$json'}]}' ;;
    esac
    add_case "$verdict" "$json"
done <<'TABLE'
good top "$schema": "s", "format": 1, "comment": "", "dt": 0, "seed": -1, "files": {"a": {}, "b": "text"}, "actions": {"A": ["running", "failure"]}
bad file []
bad file {"steps": []}
bad file {"tree": "leaf"}
bad file {"tree": "", "steps": []}
bad file {"tree": "leaf", "steps": {}}
bad file {"tree": "leaf", "steps": [1]}
bad top "ticks": 1
bad top "format": 0
bad top "format": 2
bad top "comment": 1
bad top "dt": -1
bad top "dt": "0.1"
bad top "seed": 1.5
bad top "files": []
bad top "files": {"a": 1}
bad top "conditions": {"C": "true"}
bad top "actions": {"A": "done"}
bad top "actions": {"A": []}
bad top "actions": {"A": ["running", true]}
bad top "services": {"S": 1}
good step "conditions": {"C": false}, "actions": {"A": ["success"]}, "services": {"S": {"n": 1}}, "reload": {}, "reset": true, "restore": true
good step "set": {"n": 1}, "send": ["E"], "dt": 1, "ticks": 2.0, "expect": {"trace": [], "status": "success", "running": [], "values": {}}
bad step "tick": 1
bad step "ticks": 0
bad step "ticks": 1.5
bad step "ticks": 10000001
bad step "conditions": {"C": 1}
bad step "actions": {"A": "Running"}
bad step "services": {"S": []}
bad step "reload": {"leaf": 1}
bad step "reset": 1
bad step "restore": "true"
bad step "set": []
bad step "send": "E"
bad step "send": [""]
bad step "expect": []
bad step "expect": {"state": "a"}
bad step "expect": {"trace": "=> success"}
bad step "expect": {"trace": [1]}
bad step "expect": {"status": "done"}
bad step "expect": {"running": "A"}
bad step "expect": {"values": []}
good top "agents": ["a", "b"], "actions": {"A": "success"}, "outputs": {"A": {}}
bad top "agents": []
bad top "agents": [1]
bad top "actions": {"A": "success"}, "outputs": {"A": 1}
good step "send": [{"event": "E"}, {"event": "E", "data": {}}], "expect": {"params": {"A": {}}, "agents": {}}
bad step "send": [{"data": {}}]
bad step "send": [{"event": "E", "data": []}]
bad step "send": [1]
bad step "agent": 1
bad step "expect": {"params": {"A": 1}}
bad step "expect": {"agents": {"a": {"reload": "applied"}}}
TABLE
agree schemas/scenario.schema.json run

while read -r verdict place json; do
    [[ $place != param ]] || json='{"name": "A", "kind": "action", "params": ['$json']}'
    [[ $place == file ]] || json='{"nodes": ['$json']}'
    add_case "$verdict" "$json"
done <<'TABLE'
good file {}
good file {"$schema": "s", "format": 1, "comment": "", "types": [{"name": "t"}], "nodes": []}
bad file []
bad file {"format": 2}
bad file {"node": []}
bad file {"nodes": {}}
bad file {"types": ["t"]}
bad file {"types": [{}]}
bad file {"types": [{"name": "t", "size": 1}]}
good node {"name": "A", "kind": "service", "description": "", "any_params": true, "params": []}
bad node "A"
bad node {"name": "A"}
bad node {"kind": "action"}
bad node {"name": "", "kind": "action"}
bad node {"name": "A", "kind": "leaf"}
bad node {"name": "A", "kind": "action", "comment": 1}
bad node {"name": "A", "kind": "action", "any_params": 1}
bad node {"name": "A", "kind": "action", "params": {}}
good param {"name": "p", "type": "int", "default": 1, "min": 0, "max": 2, "literal_only": true, "description": ""}
bad param {"name": "p"}
bad param {"type": "int"}
bad param {"name": "p", "type": "int", "minimum": 0}
bad param {"name": "p", "type": "int", "min": "0"}
bad param {"name": "p", "type": "int", "optional": "yes"}
bad param {"name": "p", "type": "int", "output": 1}
TABLE
agree schemas/nodes.schema.json schema --nodes

((failures == 0))
