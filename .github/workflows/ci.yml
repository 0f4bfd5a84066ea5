name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  ci:
    strategy:
      fail-fast: false
      matrix:
        stage: [lint, test, asan, tsan, tidy]
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      # Something must reap the processes that tests leave behind.
      options: --init
    timeout-minutes: 60
    env:
      XDG_CACHE_HOME: /tmp/cache
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git zstd
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # A saved cache cannot change, so each commit saves a new one, and starts from the latest.
      - uses: actions/cache@v5
        with:
          path: /tmp/cache/lanesim/bazel
          key: bazel-${{ matrix.stage }}-${{ github.sha }}
          restore-keys: bazel-${{ matrix.stage }}-
      - run: .ci/run ${{ matrix.stage }}

  # The README's two commands, on the other systems that they are meant for.
  readme:
    strategy:
      fail-fast: false
      matrix:
        image: ["debian:13", "ubuntu:24.04"]
    runs-on: ubuntu-24.04
    container:
      image: ${{ matrix.image }}
      options: --init
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: tools/run demo
      - run: tools/test
