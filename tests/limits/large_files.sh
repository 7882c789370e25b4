#!/usr/bin/env bash
# Files past each limit are refused, and the largest files within them load, in 512 MiB of address space.
# It needs an optimised build without sanitizers. It prints each case's CPU time, but only a runaway fails.
#
# Cases whose cost goes with the size of the file run at a quarter of that size, in a quarter of the memory and the
# time. Give 1 as the second argument to run them whole.
set -eu
export LC_ALL=C TIMEFORMAT='%U+%S s'
# shellcheck source=tests/support/shell_checks.sh
source "$(dirname "$0")/../support/shell_checks.sh"
divisor=1

# expect NAME STATUS PATTERN ARGUMENT...
expect() {
    local name=$1 wanted=$2 pattern=$3 status=0
    shift 3
    printf '%-44s' "$name"
    time (ulimit -v $((524288 / divisor)) -t $((20 / divisor)) && "$graft" "$@" >output 2>&1) || status=$?
    if [[ $status != "$wanted" ]] || ! grep -q -- "$pattern" output; then
        fail "wanted status $wanted and \"$pattern\", got $status and: $(head -c 300 output)"
    fi
}

# copies COUNT TEXT, and numbered COUNT FORMAT, in which %d counts up.
copies() { yes -- "$2" | head -n "$1" | tr -d '\n'; }
numbered() { awk -v count="$1" -v format="$2" 'BEGIN { for (n = 0; n < count; ++n) printf format, n, n }'; }
# The same, with COUNT divided as the memory is.
scaled_copies() { copies $(($1 / divisor)) "$2"; }
scaled_numbered() { numbered $(($1 / divisor)) "$2"; }

# These take the part that varies on standard input.
between() { printf '%s' "$1" && cat && printf '%s' "$2"; }
tree() {
    between "$4" "$5" >main.tree.json
    expect "$1" "$2" "$3" check main.tree.json
}
scenario() {
    between '{"tree":"leaf.json",'"$4" "$5}" >main.scenario.json
    expect "$1" "$2" "$3" test main.scenario.json
}
nodes() {
    between "$4" "$5" >game.json
    expect "$1" "$2" "$3" check leaf.json --nodes game.json
}

leaf='{"type":"AlwaysSuccess"}'
echo '{"root":'"$leaf}" >leaf.json
editor='{"root":'"$leaf"',"editor":'
list='{"blackboard":{"a":{"type":"int"}},"root":{"type":"Selector","children":['
end_list="$leaf]}}"
states='{"root":{"type":"StateMachine","states":['
check='{"root":{"type":"Check","params":{"expr":"'
loads='no errors'
flood='stopped after 500 errors'

# doubling NAME PATTERN LEVELS: each file uses the next twice, and the last is standard input.
doubling() {
    local level use
    cat >"$3.json"
    for ((level = 0; level < $3; ++level)); do
        use='{"type":"SubTree","tree":"'$((level + 1))'.json"}'
        echo '{"root":{"type":"Selector","children":['"$use,$use]}}" >"$level.json"
    done
    expect "$1" 1 "$2" check 0.json
}

test_file_size() {
    truncate -s 100G huge.json
    echo '{"root":{"type":"SubTree","tree":"/dev/zero"}}' >calls.json
    echo '{"tree":"/dev/zero","steps":[]}' >runs.json
    echo '{"tree":"leaf.json","steps":[]}' >idle.json
    for command in check run 'check leaf.json --nodes'; do
        read -ra arguments <<<"$command"
        expect "$command: 100 GiB" 1 '16 MiB' "${arguments[@]}" huge.json
        expect "$command: no end" 1 'not an ordinary file' "${arguments[@]}" /dev/zero
    done
    expect 'a subtree with no end' 1 'not an ordinary file' check calls.json
    expect "a scenario's tree with no end" 1 'not an ordinary file' run runs.json
    expect 'a save with no end' 1 'error' run idle.json --load /dev/zero
    expect 'a save of 100 GiB' 1 'too large' run idle.json --load huge.json
    local padding=$((16 * 1024 * 1024 - ${#editor} - 3))
    tree 'exactly 16 MiB' 0 "$loads" "$editor\"" '"}' < <(copies "$padding" x)
    tree 'a byte more' 1 '16 MiB' "$editor\"" '" }' < <(copies "$padding" x)
    tree '8 million numbers in editor' 0 "$loads" "${editor}[" '0]}' < <(copies 8300000 0,)
}

test_nesting() {
    tree 'nesting in editor' 1 '1,024' "$editor" '' < <(copies 16000000 '[')
    scenario 'nesting in a scenario' 1 '1,024' '"files":' '' < <(copies 3000000 '{"a":')
    nodes 'nesting in a nodes file' 1 '1,024' '{"nodes":' '' < <(copies 16000000 '[')
    tree 'nested nodes' 1 '256 levels' '{"root":' '}' \
        < <(copies 1000 '{"type":"Inverter","child":' && echo "$leaf" && copies 1000 '}')
    doubling 'nested subtrees' '256 levels' 200 <leaf.json
}

test_counts() {
    tree '200,000 nodes' 0 "$loads" "$list" "$end_list" < <(copies 199998 '{"type":"A"},')
    tree 'one more' 1 '200,000 nodes' "$list" "$end_list" < <(copies 199999 '{"type":"A"},')
    tree '600,000 nodes with ids' 1 '200,000 nodes' "$list" "$end_list" < <(numbered 600000 '{"type":"A","id":"%d"},')
    doubling 'subtrees that double 60 times' '200,000 nodes' 60 <leaf.json
    for level in {0..19}; do
        copies 110000 '{"type":"A"},' | between "$list" '{"type":"SubTree","tree":"'$((level + 1))'.json"}]}}' >"$level.json"
    done
    expect 'a chain of large subtrees' 1 '200,000 nodes' check 0.json
    nodes '50,000 types' 0 "$loads" '{"nodes":[' '{"name":"z","kind":"action"}]}' \
        < <(numbered 49999 '{"name":"%d","kind":"action","params":[{"name":"p","type":"int"}]},')
}

test_parts() {
    local parts='5,000,000 parts' long
    long=$(copies 100000 x)
    tree '1.2 million services' 1 "$parts" '{"root":{"type":"A","services":[' '{"type":"S"}]}}' \
        < <(copies 1200000 '{"type":"S"},')
    tree '900,000 states' 1 "$parts" "$states" '{"name":"z"}]}}' < <(numbered 900000 '{"name":"%d"},')
    tree "predicates of a state with a long name" 1 "$parts" "$states"'{"name":"'"$long"'","transitions":[' \
        '{"after":1,"to":"z"}]},{"name":"z"}]}}' < <(copies 100000 '{"when":{"type":"A"},"to":"z"},')
    doubling 'doubled keys' "$parts" 15 \
        < <(numbered 100 '"k%d":{"type":"int"},' | between '{"blackboard":{' '"z":{"type":"int"}},"root":'"$leaf}")
    doubling 'a doubled long id' "$parts" 15 <<<'{"root":{"type":"A","id":"'"$long"'"}}'
    doubling 'a doubled long name of a key' "$parts" 15 <<<'{"blackboard":{"'"$long"'":{"type":"int"}},"root":'"$leaf}"
    doubling 'a doubled long default' "$parts" 15 <<<'{"blackboard":{"a":{"type":"string","default":"'"$long"'"}},"root":'"$leaf}"
    doubling 'a doubled long literal' "$parts" 15 <<<'{"root":{"type":"Log","params":{"message":"'"$long"'"}}}'
    doubling 'a doubled long expression' "$parts" 15 <<<'{"root":{"type":"Check","params":{"expr":"'"$(copies 2000 1+)"'1>0"}}}'
}

test_expressions() {
    tree 'an expression just too long' 1 '4,096 characters' "$check" '1>0"}}}' < <(copies 2047 1+)
    tree 'a nested expression' 1 '64 levels' "$check" 'true"}}}' < <(copies 4000 '(')
}

test_far_past_limits() {
    tree 'nesting after 7 million values' 1 '1,024' "${editor}[" '' < <(scaled_copies 7000000 0, && copies 2000 '[')
    tree '1.2 million nodes' 1 '200,000 nodes' "$list" "$end_list" < <(scaled_copies 1200000 '{"type":"A"},')
    scenario '1.2 million nodes in a scenario' 1 '200,000 nodes' '"actions":{"A":"success"},"steps":[],"files":{"leaf.json":'"$list" \
        "$end_list}" < <(scaled_copies 1200000 '{"type":"A"},')
    tree 'a long expression' 1 '4,096 characters' "$check" '1>0"}}}' < <(scaled_copies 8000000 1+)
    nodes '400,000 types' 1 '50,000 node types' '{"nodes":[' '{}]}' < <(scaled_numbered 400000 '{"name":"%d","kind":"action"},')
    nodes '900,000 value types' 1 '1,000 value types' '{"types":[' '{}]}' < <(scaled_numbered 900000 '{"name":"%d"},')
    nodes '500,000 params' 1 '1,000 params' '{"nodes":[{"name":"A","kind":"action","params":[' '{}]}]}' \
        < <(scaled_numbered 500000 '{"name":"%d","type":"int"},')
    scenario 'a million scripts' 1 '50,000 node types' '"steps":[],"conditions":{' '"z":true}' \
        < <(scaled_numbered 1000000 '"%d":true,')
}

test_dense_files() {
    tree '400,000 services' 0 "$loads" '{"root":{"type":"A","services":[' '{"type":"S"}]}}' < <(scaled_copies 400000 '{"type":"S"},')
    tree '600,000 keys' 0 "$loads" '{"blackboard":{' '"z":{"type":"int"}},"root":'"$leaf}" \
        < <(scaled_numbered 600000 '"k%d":{"type":"int"},')
    tree '16 MiB of expressions' 0 "$loads" "$list" "$end_list" \
        < <(scaled_numbered 4000 '{"type":"Check","params":{"expr":"%d'"$(copies 1020 +a-1)"'>0"}},')
    tree '5 million objects in editor' 0 "$loads" "${editor}[" '0]}' < <(scaled_copies 5500000 '{},')
    tree '1.4 million fields in editor' 0 "$loads" "$editor{" '"z":0}}' < <(scaled_numbered 1400000 '"%d":0,')
    tree '5 million objects for a literal' 1 'a long list' '{"root":{"type":"Log","params":{"message":[' '0]}}}' \
        < <(scaled_copies 5500000 '{},')
    scenario '2 million steps' 0 '1 passed' '"steps":[' '{}]' < <(scaled_copies 2000000 '{},')
}

test_many_errors() {
    local stem
    stem=$(copies 50 k)
    tree '8 million bad nodes' 1 "$flood" "$list" "$end_list" < <(scaled_copies 8000000 0,)
    tree '2 million duplicate fields' 1 "$flood" "$editor{" '"z":0}}' < <(scaled_copies 2700000 '"a":0,')
    tree 'a million unknown fields' 1 "$flood" '{' '"z":0}' < <(scaled_numbered 1400000 '"%d":0,')
    tree 'unknown keys among 100,000 similar' 1 "$flood" '{"blackboard":{' "$end_list" < <(
        scaled_numbered 100000 '"'"$stem"'%d":{"type":"int"},'
        echo '"z":{"type":"int"}},"root":{"type":"Selector","children":['
        numbered 1000 '{"type":"Check","params":{"expr":"'"$stem"'x%dy"}},'
    )
    tree '150,000 missing subtrees' 1 "$flood" "$list" "$end_list" < <(scaled_numbered 150000 '{"type":"SubTree","tree":"no%d"},')
    tree 'a slip after 16 million blank lines' 1 ":$((16000000 / divisor + 1)):1: error" "$editor" 'x}' < <(yes '' | head -n $((16000000 / divisor)))
    scenario '8 million bad steps' 1 "$flood" '"steps":[' '0]' < <(scaled_copies 8000000 0,)
    nodes '5 million bad params' 1 "$flood" '{"nodes":[' '{}]}' \
        < <(scaled_copies 5000 '{"params":['"$(copies 999 '{},')"'{}]},')
}

test_file_size
test_nesting
test_counts
test_parts
test_expressions
divisor=${2:-4}
echo "At 1/$divisor of the sizes named:"
test_far_past_limits
test_dense_files
test_many_errors
((failures == 0))
