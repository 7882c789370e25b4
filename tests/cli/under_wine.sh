#!/usr/bin/env bash
# graft.exe with what differs on Windows: UTF-16 arguments, drive letters, backslashes and line ends.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh
printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$graft" >graft
chmod +x graft
graft=$scratch/graft

folder='Zoë 守衛 🌲'
write_tree "$folder/top.tree.json" '{"type": "SubTree", "tree": "части\\rest.tree.json"}'
write_tree "$folder/части/rest.tree.json" '{"type": "Rest"}'
write "$folder/rest.scenario.json" '{"tree": "top.tree.json", "actions": {"Rest": "running"}, "steps": [{}]}'

exits 0 check "$(winepath --windows "$folder")"
exits 0 run "$folder\\rest.scenario.json" --save "$folder\\спасение.save"
equals stdout '+Rest=running => running'
exits 0 run "$folder/rest.scenario.json" --load "$folder/спасение.save"
equals stdout 'Rest=running => running'

write_tree "$folder/части/rest.tree.json" '{"type": "WaitTime"}'
exits 1 check "$folder\\top.tree.json"
matches stderr "^$folder/части/rest.tree.json:1:10: error: "

((failures == 0))
