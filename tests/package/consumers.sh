# shellcheck shell=bash
# Sourced by the tests that build other projects against Graft.
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh

# must COMMAND...: ends the test, with the command's output, if it fails. That output stays in the file `log`.
must() {
    "$@" >"$scratch/log" 2>&1 && return
    echo "FAILED: $*"
    tail -n 60 "$scratch/log"
    exit 1
}

# build_project FOLDER [CMAKE-ARGUMENT...]: into FOLDER/build.
build_project() {
    must cmake -S "$1" -B "$1/build" -G Ninja "${@:2}"
    must cmake --build "$1/build" --parallel 2
}

# runs_minimal FOLDER: the copy of the minimal example that was built there.
runs_minimal() {
    must env --chdir="$1/build" ./minimal
    matches "$scratch/log" '^patrol halted$'
    matches "$scratch/log" '^caught the player$'
}
