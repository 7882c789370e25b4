#!/usr/bin/env bash
# Every file from a public repository that holds a tree imports, and what it becomes passes a check.
set -euo pipefail
real=${GRAFT_REAL_TREES:-../shared/import/real}
if [[ ! -d $real ]]; then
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
done < <(find "$real/behavior3" "$real/btcpp" -type f -print0)

echo "$imported files imported"
"$graft" check .
