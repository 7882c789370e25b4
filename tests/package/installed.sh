#!/usr/bin/env bash
# Graft is installed, then moved. Projects find it there, and each release's frozen game still passes.
# usage: installed.sh GRAFT BUILD-FOLDER COMPILER
set -euo pipefail
# shellcheck source=tests/package/consumers.sh
source tests/package/consumers.sh
build=$2 compiler=$3

must cmake --install "$build" --prefix "$scratch/first"
prefix="$scratch/moved här"
mv first "$prefix"
# Even a game that links the debugger needs no Boost.
against_it=("-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_CXX_COMPILER=$compiler" -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON)

if grep -rlF -e "$project" -e "$build" -e "$scratch/first" "$prefix"/lib*/cmake; then
    fail "the package's files name the folders that it came from"
fi
diff -r --exclude=graft.h "$project/include" "$prefix/include" || fail "the headers differ"
diff -r "$project/schemas" "$prefix/share/graft/schemas" || fail "the schemas differ"

graft=$prefix/bin/graft
exits 0 --version
equals stdout "graft $(grep -oP '"version": "\K[^"]+' "$project/vcpkg.json")"

cp -r "$prefix/share/graft/tools/examples/minimal" minimal
build_project minimal "${against_it[@]}" "-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti"
runs_minimal minimal

# pkg-config escapes the folder's name for a shell.
cp -r "$prefix/share/graft/bindings/c/example" c-example
eval "flags=($(PKG_CONFIG_PATH=$(echo "$prefix"/lib*/pkgconfig) pkg-config --cflags --libs graft))"
# shellcheck disable=SC2154
must gcc -std=c99 -pedantic -Wall -Wconversion -Werror c-example/guard.c "${flags[@]}" -o c-example/guard
must env --chdir=c-example "LD_LIBRARY_PATH=$(echo "$prefix"/lib*)" ./guard
equals "$scratch/log" '5 shots are left'
nm --dynamic --defined-only --format=just-symbols "$prefix"/lib*/libgraft_c.so | sort >exported
grep -zoP 'GRAFT_API [^(#]*\b\Kgraft_\w+(?=\()' "$prefix/include/graft/graft.h" | tr '\0' '\n' | sort | diff - exported ||
    fail "the C library does not export just the functions of its header"

for sums in "$project"/tests/releases/*/SHA256SUMS; do
    release=$(dirname "$sums")
    name=$(basename "$release")
    must env --chdir="$release" sha256sum --check --strict SHA256SUMS
    must cmake "-DRELEASE=$name" "-DCOPY=$scratch/$name" -P "$project/tests/releases/upgrade.cmake"
    build_project "$name" "${against_it[@]}"
    must ctest --test-dir "$name/build" --output-on-failure --no-tests=error
done

((failures == 0))
