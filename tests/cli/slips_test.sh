#!/usr/bin/env bash
# Scenarios, node lists and paths as people save and type them.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh

tree='{"blackboard": {"弹药": {"type": "int"}}, "root": {"type": "SubTree", "tree": "순찰/Walk.tree.json"}}'
scenario='{"tree": "守卫.tree.json", "actions": {"추격": "running"}, "steps": [{"ticks": 2, "set": {"弹药": 3}}]}'
nodes='{"nodes": [{"name": "추격", "kind": "action"}]}'

# as_on_windows FILE TEXT: with a byte-order mark, a comment and CRLF.
as_on_windows() { write "$1" $'\xEF\xBB\xBF// 注释\r\n'"${2//, /$',\r\n'}"$'\r'; }

write_all() {
    as_on_windows 敌人/守卫.tree.json "$tree"
    as_on_windows 敌人/守卫.scenario.json "$scenario"
    as_on_windows 敌人/graft.nodes.json "$nodes"
    write_tree 敌人/순찰/Walk.tree.json '{"type": "추격"}'
}

write_all
exits 0 check --strict 敌人
exits 0 run 敌人/守卫.scenario.json
equals stdout $'+추격=running => running\n추격=running => running'

while IFS='|' read -r command kind right wrong words; do
    write_all
    case $kind in
        tree) write 敌人/守卫.tree.json "${tree/"$right"/"$wrong"}" ;;
        scenario) write 敌人/守卫.scenario.json "${scenario/"$right"/"$wrong"}" ;;
        *) write 敌人/graft.nodes.json "${nodes/"$right"/"$wrong"}" ;;
    esac
    exits 1 "$command" 敌人
    matches stderr "error: .*$words"
    has_errors 1
done <<'TABLE'
check|tree|Walk.tree|walk.tree|letter case matters: did you mean "Walk.tree.json"
check|tree|Walk.tree.json|Walk|did you mean "Walk.tree.json"
check|tree|Walk.tree|Talk2.tree|no such file$
check|tree|순찰/|\u1109\u116e\u11ab\u110e\u1161\u11af/|did you mean "순찰".*decomposed
check|nodes|추격|달리기|graft.nodes.json lists no such type
check|nodes|"action"|"Action"|letter case matters
check|nodes|"nodes"|"root"|this file is a tree
test|scenario|守卫.tree|守位.tree|cannot read the tree.*did you mean "守卫.tree.json"
test|scenario|"弹药"|"弹约"|did you mean "弹药"
test|scenario|"추격"|"Run"|script it in the scenario
test|scenario|"ticks": 2|"status": "running"|move it inside "expect"
test|scenario|2|"2"|remove the quotes
test|scenario|"running"|"Running"|letter case matters
test|scenario|}]}|},]}|trailing comma
test|scenario|"steps"|"root"|this file is a tree
TABLE

((failures == 0))
