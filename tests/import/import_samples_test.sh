#!/usr/bin/env bash
# Each sample converts to the files, and the warnings, in the folder beside it.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh
cd "$project/tests/import/samples"

for expected in *.expected; do
    "$graft" import "${expected%.expected}" -o "$scratch/$expected" 2>"$scratch/warnings.txt"
    mv "$scratch/warnings.txt" "$scratch/$expected"
    diff -ru "$expected" "$scratch/$expected"
done
"$graft" check "$scratch"
