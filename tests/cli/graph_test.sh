#!/usr/bin/env bash
# `graft graph`. The pictures in docs/ cover aborts, services and plain machines; tests/docs keeps them current.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh

# Each line of standard input must be somewhere in the file.
holds() {
    local text
    while IFS= read -r text; do
        grep -qF -- "$text" "$1" || fail "$1 lacks $text"
    done
}

# Leaves in the file "shown" each line of text that Graphviz draws, as XML.
render() {
    "$graft" graph "$@" 2>warnings | dot -Tsvg >picture.svg 2>complaints
    [[ ! -s complaints ]] || fail "dot complains of $1: $(<complaints)"
    sed -n 's/^<text[^>]*>\(.*\)<\/text>$/\1/p' picture.svg >shown
}

test_example() {
    render "$project/trees/boss.tree.json"
    holds shown <<'TEXT'
abort: lower_priority
2, guard
every 0.2 s
any state
when health &lt;= 0
runs: StateMachine [1]
fight: runs [1]
3, weight range &gt; 5 ? 4 : 0
TEXT
    [[ $(grep -c '^#close_in$' shown) == 1 ]] || fail "a subtree that is used three times is not drawn once"
}

test_transitions() {
    cat >machine.json <<'JSON'
{ "root": { "type": "StateMachine", "transitions": [ { "after": 1.5, "finish": "failure", "except": ["a"] } ], "states": [
  { "name": "a", "transitions": [ { "to": "a", "when": { "type": "Sequence", "children": [ { "type": "Sees" },
    { "type": "Inverter", "child": { "type": "Check", "params": { "expr": "1 > 2" } } } ] } } ] } ] } }
JSON
    render machine.json
    holds shown <<'TEXT'
after 1.5 s
except in a
finish: failure
when Sees &amp;&amp; !(1 &gt; 2)
TEXT
}

test_game_types() {
    mkdir -p game/ai
    echo '{"root": {"type": "MemSelector", "children": [{"type": "MemSequence", "abort": "both", "children":
        [{"type": "A"}, {"type": "A"}, {"type": "B"}]}, {"type": "B"}]}}' >game/ai/a.json
    echo '{"nodes": [{"name": "A", "kind": "condition"}, {"name": "B", "kind": "action"}]}' >types.json
    guards() { "$graft" graph game/ai/a.json "$@" | grep -c ', guard'; }
    [[ $(guards) == 1 ]] || fail "unknown leaves are drawn as guards"
    [[ $(guards --nodes types.json) == 2 ]] || fail "--nodes is not used"
    cp types.json game/graft.nodes.json
    [[ $(guards) == 2 ]] || fail "the nearest graft.nodes.json is not used"
}

test_names_stay_text() {
    cat >names.json <<'JSON'
{ "root": { "type": "StateMachine", "states": [
  { "name": "a\"b\\N\\" }, { "name": "<b>x</b> &amp;" }, { "name": "l1\nl2" }, { "name": "巡逻 순찰" }, { "name": "]]> \uffff" },
  { "name": "end" }, { "name": "direction TB" }, { "name": "**b** _i_ a_b `c` [l](u)" }, { "name": "1. x" },
  { "name": "$$x$$ fa:fa-car" }, { "name": "%%{init}%% #quot;" } ] } }
JSON
    render names.json
    holds shown <<'TEXT'
a&quot;b\N\
&lt;b&gt;x&lt;/b&gt; &amp;amp;
l1\nl2
巡逻 순찰
TEXT
    "$graft" graph --format mermaid names.json >names.mermaid 2>/dev/null
    holds names.mermaid <<'TEXT'
"<b>a#34;b#92;N#92;</b>"
"<b>#60;b#62;x#60;/b#62; #38;amp#59;</b>"
"<b>l1#92;#8203;nl2</b>"
"<b>巡逻 순찰</b>"
"<b>end</b>"
"<b>direction#32;TB</b>"
"<b>#42;#42;b#42;#42; #95;i#95; a_b #96;c#96; #91;l#93;(u)</b>"
"<b>1#46; x</b>"
"<b>#36;#8203;#36;x#36;#8203;#36; fa#58;#8203;fa-car</b>"
"<b>#37;#37;#123;init#125;#37;#37; #35;quot#59;</b>"
TEXT
}

# repeated COUNT TEXT
repeated() {
    local spaces
    printf -v spaces '%*s' "$1" ''
    printf '%s' "${spaces// /$2}"
}

# draw_leaves COUNT [TEXT]: draws a Sequence of that many leaves, each with the text as a param.
draw_leaves() {
    local leaf="{\"type\": \"A\", \"params\": {\"p\": \"${2:-}\"}}"
    write_tree wide.json "{\"type\": \"MemSequence\", \"children\": [$(repeated $(($1 - 1)) "$leaf,")$leaf]}"
    exits 0 graph --format mermaid wide.json
    matches stdout "^  n0 .* n$1\$"
}

test_mermaid_limits() {
    draw_leaves 500
    equals stderr ''
    draw_leaves 501
    has_warnings 1
    matches stderr '^graft: warning: .* 501 edges, .* 500; use --format dot, .* maxEdges '
    exits 0 graph wide.json
    equals stderr ''

    # Mermaid counts UTF-16 code units: one for the first of these characters, and two for the second.
    draw_leaves 490 "$(repeated 24 巡)"
    (($(wc -c <stdout) > 50000)) || fail "the diagram has too few bytes to tell them from characters"
    equals stderr ''
    draw_leaves 490 "$(repeated 24 😀)"
    has_warnings 1
    matches stderr '^graft: warning: .* [0-9]{5} characters, .* 50000; use --format dot, .* maxTextSize '
    draw_leaves 1000
    has_warnings 2
}

test_refusals() {
    write_tree broken.json '{"type": "Inverter"}'
    exits 1 graph broken.json
    equals stdout ''
    matches stderr '^broken.json:1:10: error: '
    exits 2 graph --format png machine.json
}

test_example
test_transitions
test_game_types
test_names_stay_text
test_mermaid_limits
test_refusals
((failures == 0))
