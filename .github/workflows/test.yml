name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
    inputs:
      plan:
        description: The release workflow passes its plan to every job that it calls.
        type: string
        required: false

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup update --no-self-update stable
      - run: cargo test --locked --no-fail-fast
      - run: cargo run --locked --quiet -- test rules

  library:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup update --no-self-update stable && rustup target add wasm32-unknown-unknown
      - run: cargo test --locked --no-default-features --test library
      - run: cargo build --locked --no-default-features --example duel --target wasm32-unknown-unknown
