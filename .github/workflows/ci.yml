name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # Types, lint, `npm test` and the slow suite, on Debian's Postgres and Java.
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    container: node:${{ matrix.node }}-bookworm
    steps:
      - uses: actions/checkout@v4
        # The upgrade tests build the last release from its commit.
        with: { fetch-depth: 0 }
      - run: git config --global --add safe.directory '*'
      # The slow suite takes Postgres 18 from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with: { micromamba-binary-path: /usr/local/bin/micromamba, init-shell: none }
      - run: .ci/run

  # With no Postgres on the machine, the tests take both servers from Testcontainers.
  testcontainers:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: |
          sudo apt-get update -qq
          sudo apt-get purge -qq -y 'postgresql-[0-9]*'
          sudo apt-get install -qq -y --no-install-recommends kcat nginx
      # These need no server of their own to stop.
      - run: npm test -- separate-services control.test events-api delivery-log replay.test topology.test

  compose:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: infra/docker/smoke-test.sh
