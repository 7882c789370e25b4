#!/usr/bin/env bash
# Scenarios with several agents, event data, outputs and expected params, and their check against the game's types.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh

write main.tree.json '{"events": {"Hit": {"data": {"amount": "int"}}}, "blackboard": {"spot": {"type": "vec3"}},
  "root": {"type": "MemSequence", "children": [
    {"type": "Find", "params": {"spot": {"key": "spot"}}},
    {"type": "Go", "params": {"target": {"key": "spot"}, "speed": {"expr": "random(1, 2) > 0 ? 3 : 0"}}}]}}'
# scenario STEPS [FIELDS]
scenario() {
    write s.scenario.json '{"tree": "main.tree.json", "actions": {"Find": ["running", "success"], "Go": "running"},
      '"${2:-}"' "steps": ['"$1"']}'
}
# refused WORDS STEPS [FIELDS]
refused() {
    scenario "$2" "${3:-}"
    exits 1 test s.scenario.json
    matches stderr "$1"
}

scenario '{"agent": "b", "actions": {"Find": "failure"}}' '"agents": ["a", "b"],'
exits 0 run s.scenario.json
equals stdout $'a: +Find=running => running\nb: +Find=failure => failure'

finding='"outputs": {"Find": {"spot": [1, 2, 3]}},'
scenario '{"expect": {"values": {"spot": [0, 0, 0]}}},
  {"expect": {"params": {"Go": {"target": [1, 2, 3], "speed": 3}}}}' "$finding"
exits 0 test s.scenario.json

refused 'the param "speed" of "Go" differs' '{"ticks": 2, "expect": {"params": {"Go": {"speed": 4}}}}'
refused 'it got no such param' '{"ticks": 2, "expect": {"params": {"Go": {"sped": 3}}}}'
refused 'it was not called in this step' '{"expect": {"params": {"Go": {"speed": 3}}}}'
refused '"Goo" is not a type that the scenario scripts; did you mean "Go"' '{"expect": {"params": {"Goo": {}}}}'
refused 'no param "place"' '{"ticks": 2}' '"outputs": {"Find": {"place": 1}},'
refused '"spot" must be' '{"ticks": 2}' '"outputs": {"Find": {"spot": true}},'
refused 'step 1, agent "b": the status differs' '{"expect": {"agents": {"b": {"status": "success"}}}}' '"agents": ["a", "b"],'
refused 'there is no agent "c"' '{"agent": "c"}' '"agents": ["a", "b"],'
refused 'list the agents' '{"expect": {"agents": {"a": {}}}}'
refused 'there are two agents "a"' '' '"agents": ["a", "a"],'
refused 'has no field "amout"; did you mean "amount"' '{"send": [{"event": "Hit", "data": {"amout": 1}}]}'
refused '"amount" must be' '{"send": [{"event": "Hit", "data": {"amount": "x"}}]}'
refused 'does not declare it' '{"send": [{"event": "Hti", "data": {"amount": 1}}]}'
refused 'no field "dat"' '{"send": [{"event": "Hit", "dat": {}}]}'

refused 'there is no agent "c"' '' '"agents": ["a"], "trees": {"c": "main.tree.json"},'
refused 'cannot read the tree "gone.tree.json"' '' '"agents": ["a"], "trees": {"a": "gone.tree.json"},'

write waits.tree.json '{"blackboard": {"foe": {"type": "entity", "default": 7}}, "root": {"type": "WaitTime", "params": {"seconds": 1}}}'
scenario '{}, {"agent": "b", "time_scale": 10, "forget": [7], "restore": true,
  "expect": {"status": "success", "values": {"foe": 0}, "agents": {"a": {"running": ["Go"]}}}}' \
    '"agents": ["a", "b"], "trees": {"b": "waits.tree.json"},'
exits 0 test --strict s.scenario.json

write hands.tree.json '{"blackboard": {"jobs": {"type": "tree[]", "default": ["waits.tree.json", "wiats.tree.json"]},
  "job": {"type": "tree", "default": "gone.tree.json", "silence": ["missing-tree"]}}, "root": {"type": "SubTree", "tree": {"key": "job"}}}'
exits 1 check --strict hands.tree.json
equals stdout '1 tree checked, no errors, 1 warning; --strict allows none'
matches stderr 'cannot read the tree "wiats.tree.json".*\[missing-tree\]'
write hands.scenario.json '{"tree": "hands.tree.json", "steps": [{}]}'
exits 0 test hands.scenario.json
exits 1 test --strict hands.scenario.json

# The end of a scenario calls no script, so this exit logs nothing.
write leaves.tree.json '{"root": {"type": "StateMachine", "states": [{"name": "a", "exit": {"type": "Go"}}]}}'
write leaves.scenario.json '{"tree": "leaves.tree.json", "actions": {"Go": "running"}, "steps": [{}]}'
exits 0 run leaves.scenario.json
equals stderr ''

# nodes NAME_OF_SPEED KIND_OF_GO
nodes() {
    write graft.nodes.json '{"nodes": [
      {"name": "Find", "kind": "action", "params": [{"name": "spot", "type": "vec3", "output": true}]},
      {"name": "Go", "kind": "'"$2"'", "params": [{"name": "target", "type": "vec3"}, {"name": "'"$1"'", "type": "float"},
        {"name": "gait", "type": "string", "default": "walk"}]}]}'
}
nodes speed action
scenario '{"ticks": 2, "expect": {"params": {"Go": {"target": [1, 2, 3], "gait": "walk"}}}}' "$finding"
exits 0 test --strict s.scenario.json
refused '"Find" has no output "sopt"; did you mean "spot"' '' '"outputs": {"Find": {"sopt": 1}},'
scenario '{}' '"conditions": {"Fnid": true},'
exits 0 test s.scenario.json
matches stderr 'warning: .* does not list "Fnid"; did you mean "Find"'
nodes speeed action
refused '"Go" has no param "speed"' '{}'
nodes speed condition
refused '"Go" is a condition in .*; script it in "conditions"' '{}'

((failures == 0))
