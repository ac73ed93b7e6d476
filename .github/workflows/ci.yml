name: Test, build and release

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    # The executable needs a glibc as new as the one that it was built with.
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - name: Test, build and self-test
        run: |
          git config --global --add safe.directory '*'
          .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: kyusho-Linux
          path: dist/kyusho-*.*
          if-no-files-found: error

  # The job above has the oldest Python that Kyusho runs on.
  newest-python:
    runs-on: ubuntu-latest
    container: python:3.15-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - name: Test, build and self-test
        run: |
          git config --global --add safe.directory '*'
          .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Test, build and self-test
        run: |
          python packaging/bootstrap.py test
          python packaging/bootstrap.py build
          dist/kyusho/kyusho selftest
      - uses: actions/upload-artifact@v7
        with:
          name: kyusho-${{ runner.os }}
          path: dist/kyusho-*.*
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, newest-python, others]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          path: archives
          merge-multiple: true
      - name: Attach the archives and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          python3 packaging/release.py "$GITHUB_REF_NAME" archives
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag \
            --title "Kyusho ${GITHUB_REF_NAME#v}" \
            --notes "[How to start it]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/docs/installing.md)"
          gh release upload "$GITHUB_REF_NAME" archives/* --clobber
