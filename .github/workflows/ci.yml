name: CI
on: [push, pull_request]
jobs:
  check:
    strategy:
      matrix:
        script: [.ci/run, .ci/sanitize thread, .ci/platforms]
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: git config --global --add safe.directory "$PWD" && ${{ matrix.script }}
  debian-13:
    runs-on: ubuntu-latest
    container: debian:13
    steps:
      - run: apt-get update && apt-get install -y git
      - uses: actions/checkout@v4
      - run: ./run test && ./run demo
  conda-forge:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: environment.yml
      - run: ./run test && ./run demo
        shell: bash -el {0}
  wheel:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git
      - uses: actions/checkout@v4
      - run: ./run wheel && python3 -m venv /tmp/trial && /tmp/trial/bin/pip install dist/*.whl
      - run: /tmp/trial/bin/skua birds play levels/demo/watchtower.xml
