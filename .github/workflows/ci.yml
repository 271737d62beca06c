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
  # Types, lint and `npm test`, on Debian's Postgres and Java.
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    container: node:${{ matrix.node }}-bookworm
    steps:
      - uses: actions/checkout@v4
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
