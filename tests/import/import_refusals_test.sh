#!/usr/bin/env bash
# What `graft import` does with bad input, hostile names and files that are in its way.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh

# refuses FILE PATTERN: exits 1 with an error that matches, and makes no folder.
refuses() {
    exits 1 import "$1" -o new/folder
    matches stderr "^$2"
    [[ ! -e new && ! -s stdout ]] || fail "it left output"
    rm -rf new
}

imports() { exits 0 import "$@"; }
is() { [[ $1 == "$2" ]] || fail "$1 is not $2"; }

xml() { printf '<root BTCPP_format="4">\n%s\n</root>\n' "$2" >"$1"; }
tree() { printf '<BehaviorTree ID="%s">%s</BehaviorTree>' "$1" "$2"; }
b3() { printf '{"root": "a", "nodes": {\n%s\n}}\n' "$2" >"$1"; }
repeated() { printf -- "$2%.0s" $(seq "$1"); }

refuses absent.xml 'absent.xml:1:1: error: cannot read'
: >empty.xml
refuses empty.xml 'empty.xml:1:1: error: '
xml unclosed.xml "$(tree Main '<Sequence>')"
refuses unclosed.xml 'unclosed.xml:2:[0-9]+: error: .*not well-formed'
echo '<html/>' >page.xml
refuses page.xml 'page.xml:1:1: error: .*<root>'
printf '\xff\xfe<\0r\0' >wide.xml
refuses wide.xml 'wide.xml:1:[0-9]+: error: .*UTF-8'
echo '<root BTCPP_format="5"/>' >future.xml
refuses future.xml 'future.xml:1:1: error: BTCPP_format must be 3 or 4'
xml palette.xml '<TreeNodesModel><Action ID="Go"/></TreeNodesModel>'
refuses palette.xml 'palette.xml:1:1: error: this file holds no tree'
xml arity.xml "$(tree Main '<Inverter><A/><B/></Inverter>')"
refuses arity.xml 'arity.xml:2:25: error: "Inverter" takes one child, but has 2'
xml roots.xml "$(tree Main '<A/><B/>')"
refuses roots.xml 'roots.xml:2:29: error: .*has a root already'
xml twice.xml "$(tree Main '<A x="1" x="2"/>')"
refuses twice.xml 'twice.xml:2:25: error: .*"x" twice'
xml nameless.xml "$(tree Main '<Action/>')"
refuses nameless.xml 'nameless.xml:2:25: error: <Action> needs an "ID"'
xml recursive.xml "$(tree A '<SubTree ID="B"/>')$(tree B '<SubTree ID="A"/>')"
refuses recursive.xml 'recursive.xml:2:[0-9]+: error: .*cycle'

xml lost.xml '<include path="absent.xml"/>'
refuses lost.xml 'lost.xml:2:1: error: cannot read "absent.xml"'
xml ping.xml '<include path="pong.xml"/>'
xml pong.xml '<include path="./ping.xml"/>'
refuses ping.xml 'pong.xml:2:1: error: .*cycle'
ln -s . again
xml linked.xml '<include path="again/linked.xml"/>'
refuses linked.xml 'linked.xml:2:1: error: .*cycle'

echo '{"root": "a", "nodes": {' >cut.json
refuses cut.json 'cut.json:[0-9]+:[0-9]+: error: '
echo '{"root": {"type": "Sequence"}}' >graft.json
refuses graft.json 'graft.json:1:1: error: this file holds no tree'
b3 dangling.json '"a": {"name": "Inverter", "child": "b"}'
refuses dangling.json 'dangling.json:2:36: error: .*no node with the id "b"'
b3 loop.json '"a": {"name": "Sequence", "children": ["a"]}'
refuses loop.json 'loop.json:2:40: error: .*cycle'
b3 unnamed.json '"a": 3'
refuses unnamed.json 'unnamed.json:2:6: error: a node needs a "name"'

truncate -s 17M huge.xml
refuses huge.xml 'huge.xml:1:1: error: .*16 MiB'
xml deep.xml "$(tree Main "$(repeated 50000 '<Inverter>')<A/>$(repeated 50000 '</Inverter>')")"
refuses deep.xml 'deep.xml:2:[0-9]+: error: .*limit of 256'
doubling_trees=$(tree T40 '<A/>')
doubling_nodes='"a": {"name": "Inverter", "child": "0"}, "40": {"name": "Runner"}'
for level in {0..39}; do
    next=$((level + 1))
    doubling_trees+=$(tree "T$level" "<Sequence>$(repeated 2 "<SubTree ID=\"T$next\"/>")</Sequence>")
    doubling_nodes+=", \"$level\": {\"name\": \"Sequence\", \"children\": [\"$next\", \"$next\"]}"
done
xml doubling.xml "$doubling_trees"
refuses doubling.xml 'doubling.xml:2:[0-9]+: error: .*200,?000'
b3 doubling.json "$doubling_nodes"
refuses doubling.json 'doubling.json:2:[0-9]+: error: .*200,?000'

mkdir jail
xml names.xml "$(tree ../../out '<A/>')$(tree /tmp/x '<A/>')$(tree '..\OUT' '<A/>')$(tree .. '<A/>')$(tree NUL '<A/>')"
imports names.xml -o jail/cell
is "$(find jail -type f | LC_ALL=C sort | xargs)" \
    "$(printf 'jail/cell/%s.json\n' NUL_.tree OUT_2.tree graft.nodes out.tree tmp_x.tree tree.tree | xargs)"
equals stdout jail/cell/out.tree.json

xml plain.xml "$(tree Main '<Say text="caf&#233;" _while="a && b < 2"/>')"
mkdir taken
echo mine >mine.txt
ln -s ../mine.txt taken/Main.tree.json
exits 1 import plain.xml -o taken
matches stderr '^taken/Main.tree.json:1:1: error: .*--force'
is "$(ls -A taken)" Main.tree.json
imports plain.xml -o taken --force
equals mine.txt mine
matches taken/Main.tree.json café

mkdir -p blocked/Main.tree.json
exits 1 import plain.xml -o blocked --force
is "$(ls -A blocked)" Main.tree.json
exits 1 import plain.xml -o mine.txt/below
cp plain.xml taken/Main.tree.json
exits 1 import taken/Main.tree.json -o taken --force

{ printf '\xef\xbb\xbf' && sed 's/$/\r/' plain.xml; } >windows.xml
imports windows.xml -o from-windows
imports plain.xml -o from-plain
diff -r from-windows from-plain || fail "a byte-order mark or CRLF changed the result"
xml latin.xml "$(tree $'Caf\xe9' '<A/>')"
imports latin.xml -o from-latin
matches stderr '^latin.xml:2:22: warning: .*not UTF-8'

for path in /home/far/plain.xml 'C:\far\plain.xml' '\far\plain.xml'; do
    xml moved.xml "<include path=\"$path\"/>"
    imports moved.xml -o from-elsewhere --force
    matches stderr 'warning: .* is taken to be "plain.xml"'
done

((failures == 0))
