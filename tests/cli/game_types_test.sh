#!/usr/bin/env bash
# Trees with a game's own enums, decorators and composites, checked and tested without the game.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh

write graft.nodes.json '{"types": [{"name": "job", "default": "wood", "choices": ["wood", "berries"]}]}'
tree_wanting() {
    write job.tree.json '{"blackboard": {"job": {"type": "job"}, "wanted": {"type": "job", "default": '"$1"'}},
      "root": {"type": "Check", "params": {"expr": "job == wanted && job != \u0027berries\u0027"}}}'
}
tree_wanting '"berrys"'
exits 1 check job.tree.json
matches stderr '^job.tree.json:1:[0-9]+: error: .*"wood" or "berries", not .*"berrys"'
tree_wanting 1
exits 1 check job.tree.json
tree_wanting '"wood"'
write job.scenario.json '{"tree": "job.tree.json", "steps": [
  {"expect": {"status": "success", "values": {"job": "wood"}}},
  {"set": {"job": "berries"}, "restore": true, "expect": {"status": "failure"}}]}'
exits 0 test job.scenario.json

write_tree own.tree.json '{"type": "Chance", "params": {"odds": 2}, "child": {"type": "Best", "children": [
  {"type": "StateMachine", "states": [{"name": "hungry", "child": {"type": "Eat"}}]}, {"type": "Nap"}]}}'
scenario() {
    write own.scenario.json '{"tree": "own.tree.json", "actions": {"Eat": "running", "Nap": "running"}, '"$1"'}'
}
scenario '"decorators": {"Chance": true}, "composites": {"Best": 1}, "steps": [
  {"expect": {"states": ["hungry"], "trace": ["Chance=true Best=1 +Eat=running => running"]}},
  {"composites": {"Best": 2}, "expect": {"states": [], "trace": ["Chance=true Best=2 -Eat +Nap=running => running"]}},
  {"decorators": {"Chance": false}, "restore": true, "expect": {"trace": ["Chance=false -Nap => failure"]}}]'
exits 0 test own.scenario.json

scenario '"decorators": {"Chance": true}, "composites": {"Best": 1}, "steps": [{"expect": {"states": ["fed"]}}]'
exits 1 test own.scenario.json
matches stderr 'the states differ'

scenario '"decorators": {"Chance": true}, "composites": {"Best": 3}, "steps": [{"expect": {"status": "failure"}}]'
exits 0 test own.scenario.json
matches stderr 'asked for a child past its last one'

scenario '"decorators": {"Chance": true, "Nap": true}, "composites": {"Best": 0}, "steps": []'
exits 1 test own.scenario.json
matches stderr '"Nap" is both an action and a decorator'
has_errors 2

scenario '"steps": []'
exits 1 test own.scenario.json
matches stderr 'unknown node type "Chance"; script it .* "decorators"'

mkdir elsewhere
cd elsewhere
exits 1 check trees/own.tree.json
matches stderr 'no such file in the working directory, /.*/elsewhere$'

((failures == 0))
