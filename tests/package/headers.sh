#!/usr/bin/env bash
# The public headers, as a game's compiler sees them.
# usage: headers.sh GRAFT COMPILER OTHER-COMPILER
set -euo pipefail
# shellcheck source=tests/package/consumers.sh
source tests/package/consumers.sh

strictly=(-std=c++20 -fsyntax-only "-I$project/include" -fno-exceptions -fno-rtti -Werror -Wall -Wextra -Wpedantic
    -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wnon-virtual-dtor -Wcast-qual -Wundef)

for header in "$project"/include/graft/*.hpp; do
    echo "#include <graft/$(basename "$header")>" >alone.cpp
    must "$2" "${strictly[@]}" alone.cpp
done

grep -rhoP '^#include \K.*' "$project/include" | grep -vP '^<graft/' | sort -u >included
if grep -vP '^<[a-z_]+>$' included; then
    fail "a public header includes what is neither Graft's nor standard"
fi

# Under the macros of <windows.h>, Qt and Unreal.
{
    sed 's/^/#include /' included
    echo '#include <iostream>'
    printf '#define %s(...) a macro\n' min max check verify ensure TEXT
    printf '#define %s a macro\n' near far small interface ERROR IN OUT OPTIONAL DELETE emit signals slots
    printf '#include "%s"\n' "$project"/include/graft/*.hpp "$project/tools/examples/guide/callbacks.cpp"
} >under_macros.cpp
must "$3" "${strictly[@]}" under_macros.cpp

# Each comment of mistakes.txt is part of what the compiler must say.
for compiler in "$2" "$3"; do
    all_errors=-fmax-errors=0
    [[ $compiler != clang* ]] || all_errors=-ferror-limit=0
    "$compiler" -std=c++20 -fsyntax-only "$all_errors" "-I$project/include" -x c++ "$project/tests/package/mistakes.txt" 2>&1 |
        grep 'error: ' >errors || true
    while read -r advice; do
        grep -qF -- "$advice" errors || fail "$compiler does not say: $advice"
    done < <(grep -oP '; +// \K.*' "$project/tests/package/mistakes.txt")
done

((failures == 0))
