name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install as a learner does
        run: python start.py --copy-only
      - name: Run every check
        if: runner.os == 'Linux'
        run: python start.py test --all
      - name: Run every check that needs no browser
        if: runner.os != 'Linux' # only the Linux image has Chromium on its PATH
        run: python start.py test --all -m "not browser"
