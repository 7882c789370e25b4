#!/usr/bin/env bash
# A copy of the minimal example builds Graft as its subproject, under flags that Graft's own code could not use.
# usage: subproject.sh GRAFT folder|url COMPILER shared|static
set -euo pipefail
# shellcheck source=tests/package/consumers.sh
source tests/package/consumers.sh
way=$2 compiler=$3 kind=$4

# The core needs nothing else of the repository.
mkdir "graft source"
cp -r "$project"/{CMakeLists.txt,LICENSE,cmake,include,schemas,src} "graft source"
cp -r "$project/tools/examples/minimal" "my game"

if [[ $way == url ]]; then
    must git -C "graft source" init --initial-branch main
    must git -C "graft source" add .
    must git -C "graft source" -c user.name=test -c user.email= -c commit.gpgsign=false commit --message Graft
    source_option="-DGRAFT_URL=file://$scratch/graft%20source"
else
    source_option="-DGRAFT_FOLDER=$scratch/graft source"
fi

flags='-fno-exceptions -fno-rtti -ffast-math -fvisibility-inlines-hidden -Wall -Wextra -Werror'
absent=()
for package in CLI11 pugixml doctest TBB Boost; do
    absent+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
done
build_project "my game" "$source_option" "${absent[@]}" "-DCMAKE_CXX_COMPILER=$compiler" "-DCMAKE_CXX_FLAGS=$flags" \
    "-DBUILD_SHARED_LIBS=$([[ $kind == shared ]] && echo ON || echo OFF)" -DCMAKE_CXX_VISIBILITY_PRESET=hidden \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
runs_minimal "my game"
cd "my game/build"

find . -name CMakeFiles -prune -o -name .git -prune -o -type f \( -name '*.a' -o -executable \) -printf '%f\n' |
    sed 's/\.so\..*/.so/' | sort | xargs >built
equals built "libgraft.$([[ $kind == shared ]] && echo so || echo a) minimal"

# The game's own file gets Graft's headers and C++20, and nothing else.
grep '"command".*minimal.dir/main.cpp' compile_commands.json | grep -oP '(?<= )-[^Ioc ]\S*' | xargs >options
equals options "$flags -fvisibility=hidden -std=gnu++20"
matches CMakeCache.txt '^CMAKE_BUILD_TYPE:STRING=$'
[[ -z $(find . -name CTestTestfile.cmake -o -name CPackConfig.cmake) ]] || fail "Graft added tests or packages"
must cmake --install . --prefix "$scratch/prefix"
[[ ! -e $scratch/prefix ]] || fail "Graft added to what the game installs"

# Asked to, it installs itself beside the game. Without a rebuild, that also tries this kind of library's package.
must cmake . -DGRAFT_INSTALL=ON
must cmake --build .
must cmake --install . --prefix "$scratch/prefix"
cd "$scratch"
mv prefix moved
cp -r "$project/tools/examples/minimal" "other game"
build_project "other game" "-DCMAKE_CXX_COMPILER=$compiler" "-DCMAKE_PREFIX_PATH=$scratch/moved"
runs_minimal "other game"

((failures == 0))
