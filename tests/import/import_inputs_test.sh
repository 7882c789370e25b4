#!/usr/bin/env bash
# Folders and several files, the kinds that a user names, and Godot's files as they may arrive.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh
samples=$project/tests/import/samples

# refuses PATTERN ARGUMENT...: exits 1 with an error that matches, and makes no folder.
refuses() {
    exits 1 import "${@:2}" -o new
    matches stderr "^$1"
    [[ ! -e new && ! -s stdout ]] || fail "it left output"
    rm -rf new
}

cp -r "$samples"/{miner,godot} .
exits 0 import miner -o whole
exits 0 import miner/{main,types}.json miner/trees -o listed --condition Lucky,Step
equals stdout listed/main.tree.json
diff whole/main.tree.json listed/main.tree.json || fail "the folder and its files gave different trees"
matches listed/graft.nodes.json '"Lucky", "kind": "condition"'
matches listed/graft.nodes.json '"Step", "kind": "condition"'
refuses 'miner/main.json:1:1: error: --condition names "Luky"' miner --condition Luky
refuses 'godot/trees/flee.tres:1:1: error: .*another tool' miner godot/trees/flee.tres
mkdir empty
refuses 'empty:1:1: error: this folder holds no tree' empty
head -c 60 miner/trees/dig.json >miner/cut.json
refuses 'miner/cut.json:[0-9]+:[0-9]+: error: ' miner
mv miner/cut.json .
cp miner/trees/dig.json miner/dig_copy.json
refuses 'miner/main.json:[0-9]+:[0-9]+: error: .*2 trees go by that name' miner

exits 0 import godot -o plain
for ending in '\r\n' '\r'; do
    cp -r godot resaved
    find resaved \( -name '*.t[rs][ec][sn]' -o -name '*.gd' \) -exec sed -i -z "s/^/\xef\xbb\xbf/; s/\n/$ending/g" {} +
    exits 0 import resaved -o from-resaved --force
    diff -r plain from-resaved || fail "a byte-order mark or other line ends changed the result"
    rm -r resaved
done

# A cut that only takes properties from a scene's last nodes cannot be seen.
for file in godot/trees/archer.tres godot/wolf/hunt.tscn; do
    last=$(grep -bo 'root_task\|ExtResource("4")' "$file" | tail -n 1 | cut -d: -f1)
    for length in $(seq 0 37 "$last") $((last + 12)); do
        head -c "$length" "$file" >"godot/cut.${file##*.}"
        refuses "godot/cut\.${file##*.}:[0-9]+:[0-9]+: error: " "godot/cut.${file##*.}"
    done
done
rm godot/cut.*

tres() { printf '[gd_resource type="BehaviorTree" format=3]\n%b\n[resource]\nroot_task = SubResource("1")\n' "$2" >"$1"; }
calling() { tres "$1" "[ext_resource path=\"$2\" id=\"1\"]\n[sub_resource type=\"BTSubtree\" id=\"1\"]\nsubtree = ExtResource(\"1\")"; }
tres outside.tres '[sub_resource type="BTFail" id="1"]'
ln -s ../outside.tres godot/link.tres
for path in res://../outside.tres ../outside.tres "$PWD/outside.tres" res://link.tres user://outside.tres; do
    calling godot/caller.tres "$path"
    refuses 'godot/caller.tres:2:1: error: .* is outside the project' godot/caller.tres
done
calling godot/caller.tres res://absent.tres
refuses 'godot/caller.tres:2:1: error: cannot read "res://absent.tres"' godot/caller.tres
calling godot/caller.tres res://caller.tres
refuses 'godot/caller.tres:[0-9]+:1: error: .*cycle' godot/caller.tres
tres loop.tres '[sub_resource type="BTSequence" id="1"]\nchildren = [SubResource("1")]'
refuses 'loop.tres:2:1: error: .*cycle' loop.tres
doubling='[sub_resource type="BTFail" id="41"]'
for level in {1..40}; do
    doubling+="\n[sub_resource type=\"BTSequence\" id=\"$level\"]"
    doubling+="\nchildren = [SubResource(\"$((level + 1))\"), SubResource(\"$((level + 1))\")]"
done
tres doubling.tres "$doubling"
refuses 'doubling.tres:[0-9]+:1: error: .*200,?000' doubling.tres

printf '[gd_scene format=3]\n[ext_resource path="self.tscn" id="1"]\n[node name="A" instance=ExtResource("1")]\n' >self.tscn
refuses 'self.tscn:1:1: error: .*cycle' self.tscn
printf '[gd_scene format=2]\n[node name="A" type="Node"]\n' >old.tscn
refuses 'old.tscn:1:1: error: .*Godot 3' old.tscn
printf '[gd_resource type="Theme" format=3]\n[resource]\n' >theme.tres
refuses 'theme.tres:1:1: error: this file holds no tree' theme.tres
printf 'RSRC\0\0' >binary.res
refuses 'binary.res:1:1: error: .*binary' binary.res
sed '5i<<<<<<< HEAD' godot/trees/flee.tres >merged.tres
refuses 'merged.tres:5:1: error: .*merge conflict' merged.tres

rm godot/{caller,link}.tres
echo '{"root": "hello", "nodes": {}}' >godot/dialogue.json
printf '%s\n' '[gd_scene format=3]' '[ext_resource type="PackedScene" path="res://wolf/wolf.tscn" id="1"]' \
    '[node name="Alpha" instance=ExtResource("1")]' '[node name="Blackboard" parent="."]' 'blackboard = {"hunger": 9.5}' >godot/alpha.tscn
sed -i 's#^target_var = .*#&\nresource_type = "gold"#; 1s#]# uid="uid://flee"]#' godot/trees/flee.tres
sed -i 's#path="res://trees/flee.tres"#uid="uid://flee" path="res://moved.tres"#' godot/trees/archer.tres
exits 0 import godot -o changed
matches changed/alpha.tree.json '"default": 9.5'
matches changed/flee.tree.json '"resource_type": "gold"'
matches changed/archer.tree.json '"tree": "flee.tree.json"'

mkdir namesakes
echo '{"root": "a", "nodes": {"a": {"name": "move"}}}' >namesakes/attack.json
echo '{"root": "a", "nodes": {"a": {"name": "attack"}}}' >namesakes/move.json
exits 0 import namesakes -o from-namesakes
matches from-namesakes/move.tree.json '"type": "attack"'

rm godot/wolf/hunt.tscn
refuses 'godot/wolf/wolf.tscn:[0-9]+:1: error: cannot read "res://wolf/hunt.tscn"' godot/wolf/wolf.tscn

((failures == 0))
