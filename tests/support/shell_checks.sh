# shellcheck shell=bash
# Sourced, from the project's root, by tests of the graft program, which is their first argument. It moves them to a
# scratch folder. They end with `((failures == 0))`.

# shellcheck disable=SC2034 # The tests use it.
project=$PWD
graft=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
failures=0
call=

# fail MESSAGE: counts a failure, and shows the last call, if there was one.
fail() {
    printf 'FAILED (lines %s): %s\n' "${BASH_LINENO[*]:0:${#BASH_LINENO[@]}-1}" "$1"
    if [[ -n $call ]]; then
        printf 'after: graft %s\n' "$call"
        cut -c1-500 stdout stderr
    fi
    failures=$((failures + 1))
}

# exits STATUS ARGUMENT...: runs graft, and keeps its output in the files stdout and stderr.
exits() {
    local wanted=$1 status=0
    shift
    call=$*
    "$graft" "$@" >stdout 2>stderr </dev/null || status=$?
    [[ $status == "$wanted" ]] || fail "exit status $status, not $wanted"
}

matches() { grep -Eq -- "$2" "$1" || fail "$1 does not match: $2"; }
equals() { [[ $(<"$1") == "$2" ]] || fail "$1 is not: $2"; }
has_errors() { [[ $(grep -c ': error: ' stderr) == "$1" ]] || fail "the number of errors is not $1"; }
has_warnings() { [[ $(grep -c ': warning: ' stderr) == "$1" ]] || fail "the number of warnings is not $1"; }

write() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$2" >"$1"
}
write_tree() { write "$1" "{\"root\": $2}"; }
