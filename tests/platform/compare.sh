#!/usr/bin/env bash
# Two builds give the same calls and state hashes, write the same saves, and go on alike from each other's.
# usage: compare.sh NATIVE-GRAFT_LOCKSTEP [EMULATOR...] OTHER-GRAFT_LOCKSTEP
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir native other

"$1" write native >expected
"${@:2}" write other | tr -d '\r' | diff expected -
"${@:2}" read native | tr -d '\r' | diff expected -
"$1" read other | diff expected -
diff --recursive native other
echo "$(wc -l <expected) hashes and $(find other -name '*.save' | wc -l) saves agree"
