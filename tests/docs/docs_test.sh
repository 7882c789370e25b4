#!/usr/bin/env bash
# Each block of code of the docs is part of an example or a built-in node. Each JSON block is a whole file:
# a tree that passes `graft check` without a warning, or a scenario that passes `graft test`. Each link resolves,
# and each generated part is current.
set -euo pipefail
# shellcheck source=tests/support/shell_checks.sh
source tests/support/shell_checks.sh
cd "$project"

without_blanks() {
    cat "$@" | tr -d ' \t\n'
}

# A fence such as "```json fight.tree.json" names its file, so that other blocks of the page can use it.
extract_blocks() {
    awk -v folder="$2" '
        /^```/ && file { close(file); file = ""; next }
        /^```/ { kind = substr($1, 4); file = folder "/" ($2 ? $2 : "line-" NR (kind == "json" ? ".tree." : ".") kind); next }
        file { print > file }' "$1"
}

# What a link can name in that page, each between spaces.
anchors_of() {
    sed -n -E '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/ \L& /p}' "$1"
}

examples=$(without_blanks tools/examples/*/*.{cpp,cs} tools/examples/*/CMakeLists.txt src/nodes/*.cpp \
    bindings/{c,js}/example/* bindings/csharp/Example/*.cs bindings/unity/Samples~/*/*.cs bindings/godot/demo/*.gd)
for page in README.md CHANGELOG.md docs/*.md; do
    folder=$scratch/${page//\//-}
    mkdir "$folder"
    extract_blocks "$page" "$folder"
    for block in "$folder"/*; do
        where="$page, $(basename "$block")"
        case $block in
            *.c | *.cpp | *.csharp | *.cmake | *.js | *.gdscript) [[ $examples == *"$(without_blanks "$block")"* ]] || fail "$where is in no example" ;;
            *.scenario.json) "$graft" test --strict "$block" >/dev/null || fail "$where fails" ;;
            *.tree.json) [[ -z $("$graft" check "$block" 2>&1 >/dev/null | tee /dev/stderr) ]] || fail "$where has problems" ;;
            *.nodes.json) "$graft" schema --nodes "$block" >/dev/null || fail "$where is not valid" ;;
            *) ;;
        esac
    done
    tools/regenerate_page "$graft" "$page" | cmp -s - "$page" || fail "$page is stale; run tools/dev schemas"
    while read -r target; do
        file=${target%%#*}
        file=$(dirname "$page")/${file:-$(basename "$page")}
        [[ -e $file && ($target != *#* || $(anchors_of "$file") == *" ${target#*#} "*) ]] ||
            fail "$page links to $target, which does not exist"
    done < <(grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))' "$page" || true)
done

((failures == 0))
