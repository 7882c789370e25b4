#!/usr/bin/env bash
# `graft test --coverage`.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh

write ai/main.tree.json '{"root": {"type": "StateMachine",
 "transitions": [{"event": "Died", "finish": "failure"}],
 "states": [
 {"name": "idle", "child": {"type": "SubTree", "tree": "pick.tree.json", "params": {"left": true}},
  "transitions": [{"event": "Go", "to": "busy"}]},
 {"name": "busy", "child": {"type": "SubTree", "tree": "pick.tree.json"},
  "exit": {"type": "AlwaysSuccess", "id": "bye"}}]}}'
pick='{"blackboard": {"left": {"type": "bool"}}, "root": {"type": "MemSelector", "children": [
 {"type": "MemSequence", "children": [{"type": "Check", "params": {"expr": "left"}},
 {"type": "Left"}]},
 {"type": "Right", "services": [
 {"type": "Look"}]}]}}'
write ai/pick.tree.json "$pick"

scenario() {
    write "ai/$1.scenario.json" '{"tree": "'"${3:-main.tree.json}"'", "services": {"Look": {}},
 "actions": {"Left": "running", "Right": "running"}, "steps": ['"$2"']}'
}

scenario idle '{}'
write_tree ai/other.tree.json '{"type": "AlwaysSuccess"}'
exits 0 test --coverage ai
equals stdout 'ai/main.tree.json:2:18: not reached: the transition that finishes with failure on the event "Died"
ai/main.tree.json:5:19: not reached: the transition to "busy" on the event "Go"
ai/main.tree.json:6:2: not reached: the state "busy"
ai/main.tree.json:6:28: not reached: "SubTree"
ai/main.tree.json:7:11: not reached: "AlwaysSuccess" with the id "bye"
ai/pick.tree.json:4:2: not reached: "Right"
ai/pick.tree.json:5:2: not reached: the service "Look"
ai/other.tree.json:1:1: not reached: no scenario runs this tree
reached 7 of 12 nodes and 0 of 2 transitions
1 passed, 0 failed'
rm ai/other.tree.json

# Scenarios add up, by whatever path they name the tree, and so do the uses of a subtree. A restore loses nothing.
scenario deep/busy '{"restore": false}, {"restore": true, "send": ["Go"]}, {"reset": true}' ../main.tree.json
exits 0 test --coverage ai/idle.scenario.json "$PWD/ai/deep"
equals stdout 'ai/main.tree.json:2:18: not reached: the transition that finishes with failure on the event "Died"
reached 12 of 12 nodes and 1 of 2 transitions
2 passed, 0 failed'
exits 0 test --coverage --json ai
matches stdout '"coverage":\{"nodes":\{"reached":12,"total":12\},"transitions":\{"reached":1,"total":2\},"unreached":\[\{"column":18,"file":"ai/main.tree.json","kind":"transition","line":2,'

# What a reload keeps is still the file's node, even after a refused edit and a restore; what it adds is new.
rm -r ai/*.scenario.json ai/deep
edited=${pick/'"left"}},'/'"!left"}}, {"type": "WaitTicks", "params": {"ticks": 9}}, {"type": "AlwaysSuccess"},'}
scenario edit '{}, {"reload": {"pick.tree.json": '"$edited"'}},
 {"reload": {"pick.tree.json": "{"}, "restore": true, "reset": true}' pick.tree.json
exits 0 test --coverage ai/edit.scenario.json
equals stdout 'ai/edit.scenario.json:3:134: not reached: "AlwaysSuccess"
ai/pick.tree.json:3:2: not reached: "Left"
reached 6 of 8 nodes
1 passed, 0 failed'

# The examples' scenarios leave nothing out.
exits 0 test --coverage --json "$project/trees"
matches stdout '"unreached":\[\],"unused_trees":\[\]'

((failures == 0))
