#!/usr/bin/env bash
# Every file from a public repository that holds a tree imports, and what it becomes passes a check.
set -euo pipefail
real=${GRAFT_REAL_TREES:-../shared/import}
if [[ ! -d $real/real ]]; then
    echo "skipped: there is no $real"
    exit 77
fi
real=$(realpath "$real")
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh
imported=0

while IFS= read -r -d '' file; do
    if main=$("$graft" import "$file" -o "$imported" 2>log); then
        [[ -f $main ]]
        imported=$((imported + 1))
    elif grep -Eq '<BehaviorTree[ >]|<include|"root"' "$file" || ! grep -q 'holds no tree' log; then
        cat log
        exit 1
    fi
done < <(find "$real/real/behavior3" "$real/real/btcpp" -type f -print0)

# No node of a Godot tree is lost: the list says how many each has.
while IFS=$'\t' read -r file _ _ _ _ count; do
    "$graft" import "$real/godot/$file" -o "$imported" >/dev/null 2>log || { cat log && exit 1; }
    nodes=$(cat "$imported"/*.tree.json | grep -oP '^(?!    "[^"]+": \{ "type": "([a-z]|Vector|Color)).*\{ "type": ' | wc -l)
    ((nodes >= count)) || { echo "$file has $count nodes, but became $nodes" && exit 1; }
    imported=$((imported + 1))
done < <(tail -n +2 "$real/godot/SOURCES.tsv")

echo "$imported files imported"
"$graft" check .
