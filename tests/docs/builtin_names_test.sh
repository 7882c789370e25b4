#!/usr/bin/env bash
# Outside src/nodes, no code knows a built-in by its name: it reads the traits.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh
cd "$project"

names=$("$graft" schema | grep -oP '"const": "\K[A-Z]\w+' | sort -u | paste -sd '|')
[[ $names == *Cooldown* && $names == *MemSequence* ]] || fail "the built-ins were not found: $names"

# A name counts when it is a whole string or a choice of a regular expression. Comments and the advice in messages,
# which are raw strings, may mention one.
if grep -rnP --exclude-dir=nodes "^(?!\s*(//|/?\*)|.*R\"\().*([\"'\`]($names)[\"'\`]|[/|]($names)[/|])" src include tools/cli; then
    fail "those lines name a built-in"
fi

# The twins prove the public contract only if they use nothing else.
if grep -nP 'detail|^#include (?!<graft/\w+\.hpp>|<\w+>|"support/twins\.hpp")' tests/support/twins.[ch]pp; then
    fail "the twins use more than the public headers"
fi

((failures == 0))
