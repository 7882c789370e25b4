#!/usr/bin/env bash
# usage: run.sh PROGRAM FOLDER [SECONDS [TARGET...]], from the project's root.
# Without SECONDS it is a short run, with a fixed seed. FOLDER keeps the corpus, and any input that fails;
# `PROGRAM --TARGET FILE` runs such an input again.
set -euo pipefail
shopt -s globstar

program=$1
folder=$2
seconds=${3:-}
targets=("${@:4}")
((${#targets[@]} > 0)) || targets=(loader expression save nodes scenario event behavior3 btcpp godot)
declare -A short_runs=([loader]=300 [expression]=10000 [save]=300 [nodes]=100 [scenario]=500 [event]=500 [behavior3]=200 [btcpp]=200 [godot]=200)

files=(tests/fuzz/game.tree.json tests/conformance/reload/*.scenario.json trees/boss-changes-phase.scenario.json)
if [[ -n $seconds ]]; then
    files+=(tests/inputs/*.tree.json {trees,tests/conformance}/**/*.scenario.json)
else
    rm -rf "$folder/corpus"
fi
"$program" --seeds "$folder/corpus" "${files[@]}"

# seed TARGET FILE...
seed() {
    mkdir -p "$folder/corpus/$1"
    for file in "${@:2}"; do
        cp "$file" "$folder/corpus/$1/${file//\//-}"
    done
}
seed nodes trees/graft.nodes.json
seed scenario trees/**/*.scenario.json
seed event tests/fuzz/event.seed.json
seed behavior3 tests/import/recorded/behavior3/*/source.json
seed btcpp tests/import/recorded/btcpp/*/source.xml
seed godot tests/import/recorded/{limboai,beehave}/*/source.* tests/import/samples/godot/**/*.{tres,tscn}

status=0
for target in "${targets[@]}"; do
    length=(-seed=1 "-runs=${short_runs[$target]}")
    [[ -z $seconds ]] || length=("-max_total_time=$seconds")
    words=tests/fuzz/$target.dict
    [[ -e $words ]] || words=tests/fuzz/loader.dict
    "$program" "--$target" "${length[@]}" -print_funcs=0 -max_len=20000 -timeout=60 "-dict=$words" \
        "-artifact_prefix=$folder/$target-" "$folder/corpus/$target" || status=1
done
exit "$status"
