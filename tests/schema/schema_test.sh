#!/usr/bin/env bash
# The schemas in schemas/ are current, and another validator reads them as the loader does.
set -euo pipefail
shopt -s nullglob

graft=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
failures=0

fail() {
    printf 'FAILED: %s\n' "$1"
    failures=$((failures + 1))
}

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

accepts schemas/tree.schema.json tests/inputs/{clean,whole-float}.tree.json trees/*.tree.json
accepts schemas/nodes.schema.json trees/graft.nodes.json
"$graft" schema --nodes trees/graft.nodes.json >"$scratch/game.schema.json"
accepts "$scratch/game.schema.json" trees/*.tree.json

# Each row is the verdict of both the schema and the loader, where the JSON goes, and the JSON.
verdicts=()
files=()
while read -r verdict place json; do
    case $place in
        transition) json='{"type": "StateMachine", "states": [{"name": "a", "transitions": ['$json']}]}' ;;
        service) json='{"type": "Walk", "services": ['$json']}' ;;
        child) json='{"type": "Sequence", "children": ['$json']}' ;;
        key) json='{"type": "Walk", "blackboard": {'$json'}}' ;;
    esac
    [[ $place == file ]] || json='{"blackboard": {"n": {"type": "int"}}, "root": '$json'}'
    files+=("$scratch/${#files[@]}.tree.json")
    verdicts+=("$verdict")
    printf '%s\n' "$json" >"${files[-1]}"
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
bad root {"type": "SubTree", "tree": "0.tree.json", "params": {"a": {"expr": "n"}}}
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
TABLE

validate schemas/tree.schema.json "${files[@]}"
for index in "${!files[@]}"; do
    file=${files[index]}
    status=0
    "$graft" check "$file" >"$scratch/output" 2>&1 || status=$?
    if [[ ${verdicts[index]} == good ]]; then
        was_accepted "$file" || fail "the schema refuses $(<"$file")"
        [[ $status == 0 ]] || fail "the loader refuses $(<"$file"): $(<"$scratch/output")"
    else
        was_refused "$file" || fail "the schema accepts $(<"$file")"
        [[ $status == 1 ]] || fail "the loader exits with $status for $(<"$file")"
    fi
done
((failures == 0))
