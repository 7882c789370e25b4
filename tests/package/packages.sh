#!/usr/bin/env bash
# What CPack makes runs the demo, and checks and tests trees, away from the checkout.
# usage: packages.sh GRAFT BUILD-FOLDER
set -euo pipefail
# shellcheck source=tests/package/consumers.sh
source tests/package/consumers.sh

works_in() {
    if grep -rlF "$project" "$1"; then
        fail "$1 names the checkout"
    fi
    must "$1/bin/graft-demo"
    graft=$1/bin/graft
    exits 0 check --strict "$1/share/graft/trees"
    exits 0 test "$1/share/graft/trees"
    matches stdout '^[1-9][0-9]* passed, 0 failed$'
    [[ -f $1/include/graft/graft.hpp && -f $1/share/doc/graft/copyright ]] || fail "$1 lacks files"
}

must cpack --config "$2/CPackConfig.cmake" -B packages
mkdir archive
tar -xf packages/graft-*.tar.gz -C archive --strip-components=1
works_in archive

if [[ -f /etc/debian_version ]]; then
    dpkg-deb --extract packages/graft_*.deb debian
    works_in debian/usr
    dpkg-deb --field packages/graft_*.deb Depends >depends
    matches depends 'libspdlog'
    matches depends 'libpugixml'
fi

((failures == 0))
