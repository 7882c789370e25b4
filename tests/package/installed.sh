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
diff -r "$project/include" "$prefix/include" || fail "the headers differ"
diff -r "$project/schemas" "$prefix/share/graft/schemas" || fail "the schemas differ"

graft=$prefix/bin/graft
exits 0 --version
equals stdout "graft $(grep -oP '"version": "\K[^"]+' "$project/vcpkg.json")"

cp -r "$prefix/share/graft/tools/examples/minimal" minimal
build_project minimal "${against_it[@]}" "-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti"
runs_minimal minimal

for sums in "$project"/tests/releases/*/SHA256SUMS; do
    release=$(dirname "$sums")
    name=$(basename "$release")
    must env --chdir="$release" sha256sum --check --strict SHA256SUMS
    must cmake "-DRELEASE=$name" "-DCOPY=$scratch/$name" -P "$project/tests/releases/upgrade.cmake"
    build_project "$name" "${against_it[@]}"
    must ctest --test-dir "$name/build" --output-on-failure --no-tests=error
done

((failures == 0))
