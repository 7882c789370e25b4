#!/usr/bin/env bash
# Imported trees do what their own runtimes were recorded doing, or the import warns of the node at fault.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh

# The cases that cannot be exact, and the nodes to blame.
declare -A at_fault=(
    [behavior3/extra-02]=RepeatUntilFailure
    [behavior3/extra-05]=MaxTime
    [behavior3/extra-08]=RepeatUntilFailure
    [behavior3/extra-09]=RepeatUntilSuccess
    [behavior3/extra-10]='MaxTime RepeatUntilFailure'
    [btcpp/extra-11]=Repeat
    [btcpp/extra-12]=RetryUntilSuccessful
    [btcpp/extra-13]=RetryUntilSuccessful
    [btcpp/extra-15]=Repeat
)

for folder in "$project"/tests/import/recorded/*/*; do
    name=${folder#"$project"/tests/import/recorded/}
    exits 0 import "$folder"/source.* -o "$name"
    [[ $name == */extra-* ]] || [[ $(grep -vc 'cannot be read as GDScript' stderr) == 0 ]] || fail "$name has warnings"
    for node in ${at_fault[$name]:-}; do
        matches stderr "source\.[a-z]+:[0-9]+:[0-9]+: warning: \"$node\".* behaves differently"
    done
    if [[ -z ${at_fault[$name]:-} ]]; then
        sed "1s|^{|{\"tree\":\"$(basename "$(<stdout)")\",|" "$folder/case.json" >"$name/case.scenario.json"
    fi
done
exits 0 check .
exits 0 test .
((failures == 0))
