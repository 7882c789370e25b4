#!/usr/bin/env bash
# graft run --save and --load.
set -euo pipefail

graft=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp tests/save/format-1/*.tree.json "$scratch"
cd "$scratch"

scenario() {
    printf '{"tree": "guard.tree.json", "seed": 3, "steps": [%s], "actions": {%s}}\n' "$2" \
        '"Run": "running", "Walk": ["running", "running", "success"], "Act": "success"' >"$1.scenario.json"
}

# refuses MESSAGE ARGUMENT...
refuses() {
    local message=$1 status=0
    shift
    "$graft" run rest.scenario.json "$@" >stdout 2>stderr || status=$?
    if [[ $status != 1 ]] || ! grep -q -- "$message" stderr; then
        printf 'FAILED: graft run %s: exit status %s, wanted 1 and: %s\n' "$*" "$status" "$message"
        cat stderr
        exit 1
    fi
}

rest='{"ticks": 9}, {"send": ["Hit"], "ticks": 9}'
scenario rest "$rest"
for ticks in 1 4 7; do
    scenario first "{\"ticks\": $ticks}"
    scenario whole "{\"ticks\": $ticks}, $rest"
    "$graft" run whole.scenario.json >expected
    "$graft" run first.scenario.json --save first.save >actual
    "$graft" run rest.scenario.json --load first.save >>actual
    diff expected actual
done

head -c 100 first.save >cut.save
refuses '^cut.save:.*error: the save is truncated' --load cut.save
refuses 'error: this is not a Graft save' --load guard.tree.json
refuses '^absent.save:.*error: cannot read the save' --load absent.save
refuses 'error: cannot write the save' --save absent/last.save
