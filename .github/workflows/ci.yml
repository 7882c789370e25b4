name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: apt-get update && apt-get install -y bzip2 ca-certificates
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  # CMake fetches the pinned dependencies. The tests that are scripts need Debian, and are left to the job above.
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: cmake -S . -B build/native -DCMAKE_BUILD_TYPE=Release -DGRAFT_BUILD_TESTS=ON
      - run: cmake --build build/native --config Release --parallel 3
      - run: ctest --test-dir build/native --build-config Release --parallel 3 --output-on-failure
