name: Test and build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Test, build and self-test on Linux
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test, build and self-test
        if: runner.os != 'Linux'
        run: |
          python packaging/bootstrap.py test
          python packaging/bootstrap.py build
          dist/kyusho/kyusho selftest
      - uses: actions/upload-artifact@v4
        with:
          name: kyusho-${{ runner.os }}
          path: dist/kyusho-*.*
          if-no-files-found: error
