#!/usr/bin/env bash
# Follows docs/tutorial.md as a reader would: saves each file, makes each edit, and runs each command, whose output
# must be what the page shows. A command that keeps running goes on to print the blocks that have no command.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh
page=$project/docs/tutorial.md
mkdir bin work
ln -s "$graft" bin/graft
PATH=$scratch/bin:$PATH
output=$scratch/output
running=
commands=0

stop_running() {
    if [[ -n $running ]]; then
        kill "$running" || true
        wait "$running" || true
        running=
    fi
}
trap 'stop_running; rm -rf "$scratch"' EXIT
cd work

without_ports() { sed -E 's/(127\.0\.0\.1):[0-9]+/\1/'; }
differences() { diff <(printf '%s' "$shown" | without_ports) <(without_ports <"$output"); }

compare() {
    for _ in {1..600}; do
        if [[ -z $running ]] || differences >/dev/null; then
            break
        fi
        sleep 0.05
    done
    differences || {
        echo "docs/tutorial.md shows other output than this command gives: $command"
        exit 1
    }
}

run() {
    stop_running
    command=$1
    shown=
    commands=$((commands + 1))
    if [[ $command == *' --watch '* || $command == 'graft debug '* ]]; then
        : >"$output"
        timeout 120 bash -c "exec $command" >"$output" 2>&1 </dev/null &
        running=$!
    else
        bash -c "$command" >"$output" 2>&1 </dev/null || true
    fi
}

follow_console() {
    local is_first=yes
    while IFS= read -r line; do
        if [[ $line == '$ '* ]]; then
            [[ -n $is_first ]] || compare
            run "${line#'$ '}"
        else
            shown+=$line$'\n'
        fi
        is_first=
    done <<<"$1"
    compare
}

apply_edit() {
    local old new text
    { IFS= read -r old && IFS= read -r new; } <<<"$2"
    # A reader takes a moment, in which what is running gets to its first tick.
    [[ -z $running ]] || sleep 0.5
    text=$(<"$1")
    [[ $text == *"${old#-}"* ]] || {
        echo "docs/tutorial.md edits a line that $1 does not have: $old"
        exit 1
    }
    printf '%s\n' "${text/"${old#-}"/"${new#+}"}" >"$1"
}

while IFS= read -r fence; do
    [[ $fence == '```'* ]] || continue
    block=
    while IFS= read -r line && [[ $line != '```' ]]; do
        block+=${block:+$'\n'}$line
    done
    read -r kind file <<<"${fence#'```'}"
    case $kind in
        json) printf '%s\n' "$block" >"$file" ;;
        diff) apply_edit guard.tree.json "$block" ;;
        console) follow_console "$block" ;;
        *) ;;
    esac
done <"$page"

((commands == $(grep -c '^\$ ' "$page")))
for file in *.json; do
    schema=$(sed -n 's/^  "[$]schema": "\(.*\)",$/\1/p' "$file")
    [[ $schema != ./* || -s $schema ]]
done
