name: CI
on: [push, pull_request]
jobs:
  check:
    strategy:
      matrix:
        script: [.ci/run, .ci/sanitize thread]
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD" && ${{ matrix.script }}
