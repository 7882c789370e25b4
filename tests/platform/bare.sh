#!/usr/bin/env bash
# The least of Graft works, and has nothing of what it leaves out.
# usage: bare.sh GRAFT
set -euo pipefail
# shellcheck source=tests/package/consumers.sh
source tests/package/consumers.sh

must cmake -S "$project/tests/platform/bare" -B build -G Ninja
must cmake --build build --parallel 2
must ctest --test-dir build --output-on-failure

nm --demangle --undefined-only build/graft/src/libgraft.a >needed
matches needed 'operator new'
if grep -E 'pthread|std::(this_|j)?thread|mutex|filesystem|fstream| (f?open|stat|rename)(64)?$|__tls|__cxa_throw|_catch|typeinfo|spdlog' needed; then
    fail "it needs threads, a disk, exceptions or RTTI"
fi
nm --demangle --defined-only build/graft/src/libgraft.a >defined
matches defined 'WorldBase::tick'
if grep -E 'detail::(lint\(|FilePoller|Tracer::(begin|end))' defined; then
    fail "it has the warnings, the poller or tracing"
fi

((failures == 0))
