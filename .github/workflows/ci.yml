name: CI

on:
  push:
    branches: [main]
  pull_request:
  # Advisories, dependencies and nightly Rust change while the code does not.
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # A newer clippy has new lints, so the move to one is a commit of its own.
  RUST: 1.95.0

jobs:
  suite:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      # scripts/check-readme clones the checkout, which must not be shallow.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - name: Install Rust, and a nightly for AddressSanitizer
        run: |
          rustup toolchain install "$RUST" --profile minimal --component clippy,rustfmt
          rustup toolchain install nightly --profile minimal
          rustup default "$RUST"
      - run: .ci/run

  miri:
    name: miri (${{ matrix.model }})
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    strategy:
      fail-fast: false
      matrix:
        include:
          - model: stacked borrows
            flags: ""
          - model: tree borrows
            flags: -Zmiri-tree-borrows
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install nightly --profile minimal --component miri,rust-src
      - run: scripts/miri
        env:
          MIRIFLAGS: ${{ matrix.flags }}

  # A package of its own, which takes too long to build in .ci/run.
  wgpu-example:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST" --profile minimal --component clippy,rustfmt
      - run: cargo "+$RUST" fmt --check && cargo "+$RUST" clippy --locked -- -D warnings
        working-directory: examples/wgpu

  dependencies:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/check-dependencies advisories licenses bans sources

  semver:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Install Rust and cargo-semver-checks
        run: |
          rustup toolchain install "$RUST" --profile minimal
          rustup default "$RUST"
          cargo install --locked --debug cargo-semver-checks@0.51.0
      - run: scripts/check-semver
