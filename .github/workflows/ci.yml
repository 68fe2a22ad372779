name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  samples:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo run --release --bin judge -- test --junit target/samples.xml
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: samples
          path: target/samples.xml

  # On Linux, .ci/run does this.
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo test

  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
