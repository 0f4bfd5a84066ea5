name: Nightly

on:
  schedule:
    - cron: "17 18 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  benchmark:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # Both commits run on one machine, since runners differ from night to night.
      - name: Compare with the commit of a day ago
        run: |
          old=$(git rev-list --max-count=1 --before='1 day ago' HEAD)
          git worktree add --detach /tmp/old "${old:-HEAD}"
          /tmp/old/tools/bench table --out /tmp/old.json
          tools/bench table --out /tmp/new.json
          tools/bench compare /tmp/old.json /tmp/new.json
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: benchmark
          path: /tmp/*.json

  check:
    strategy:
      fail-fast: false
      matrix:
        subject: [clients, prefix, rows, release --newest]
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: tools/check-${{ matrix.subject }}

  fuzz:
    strategy:
      fail-fast: false
      matrix:
        fuzzer: [request, table]
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init
    timeout-minutes: 90
    env:
      XDG_CACHE_HOME: /tmp/cache
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: tools/fuzz ${{ matrix.fuzzer }} 1800
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: findings-${{ matrix.fuzzer }}
          path: /tmp/cache/lanesim/fuzz-${{ matrix.fuzzer }}/*-*
