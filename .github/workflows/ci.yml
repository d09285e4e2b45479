# The checks of .ci/run that need no GPU toolkit, side by side. The scripts install their own packages.
name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.script }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        script:
          - scripts/test -DCAIRN_WARNINGS_AS_ERRORS=ON
          - scripts/sanitize address
          - scripts/lint
          - scripts/site
    steps:
      - run: apt-get update -qq && apt-get install -qq ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD" && ${{ matrix.script }}
