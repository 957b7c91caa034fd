name: Test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  # Every test, with the compilers, emulators and browsers that they compare against.
  debian:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
        env:
          # Firefox refuses to run as root in a home that another user owns, as the runner's is.
          HOME: /root

  # The README's own command, on a computer as a user has it.
  users:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    env:
      # With CI set, a test fails where it would skip for want of a tool.
      CI: ""
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: lts/*
      - run: node scripts/test.mjs
