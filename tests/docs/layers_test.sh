#!/usr/bin/env bash
# Each folder of src/ is in the table of docs/architecture.md, and includes only from those above it there.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh
cd "$project"

# shellcheck disable=SC2016 # The backticks are Markdown's.
mapfile -t folders < <(sed -n '/^## Folders/,/^## One/s/^| `\([a-z/]*\)` |.*/\1/p' docs/architecture.md)
with_sources=$(find src -mindepth 2 -maxdepth 3 -type f -printf '%h\n' | sort -u)
[[ $(printf 'src/%s\n' "${folders[@]}" | sort) == "$with_sources" ]] || fail "the table does not list the folders of src/"

allowed=
for folder in "${folders[@]}"; do
    allowed+=${allowed:+|}$folder
    if grep -rnP "^#include \"(?!($allowed)/)" "src/$folder"; then
        fail "src/$folder includes from a later folder"
    fi
done

if grep -rnP '^#include "(?!studio/)' src/studio; then
    fail "the debugger includes more than the public API"
fi

((failures == 0))
