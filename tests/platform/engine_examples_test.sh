#!/usr/bin/env bash
# The examples for Unreal and Tracy compile, with stand-ins for the headers of those two.
set -euo pipefail
# shellcheck source=tests/package/consumers.sh
source tests/package/consumers.sh

examples=("$project"/tools/examples/{unreal,tracy})
while read -r header; do
    mkdir -p "$(dirname "$header")"
    touch "$header"
done < <(grep -rhoP '^#include ["<]\K[^">]+\.h(?=[">])' "${examples[@]}")

for source in "${examples[0]}"/*.cpp "${examples[1]}"/*.cpp; do
    must g++ -std=c++20 -fsyntax-only -fno-exceptions -fno-rtti -Wall -Werror "-I$project/include" -I. \
        -include "$project/tests/platform/stand_ins.txt" "$source"
done
