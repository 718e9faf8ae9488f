name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      # The `rust-version` of the workspace, so that it is tested, and rustfmt's output is fixed.
      - run: rustup toolchain install 1.95 --component rustfmt,clippy && rustup default 1.95
      - run: .ci/run
