name: Bundle

on:
  workflow_dispatch:
  push:
    tags: ["v*"]
  pull_request:
    paths: [".ci/bundle/**", ".github/workflows/bundle.yml", "pyproject.toml", "uv.lock"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs a C library at least as new as its builder's, so that is the oldest on offer.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 70
    defaults:
      run:
        shell: bash
    steps:
      # On Windows, git would change the line ends of the scripts and of the tests' stored files.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - name: Install the libraries that Qt needs
        if: runner.os == 'Linux'
        run: ./pagepluck.sh --version
      - name: Run the tests
        run: uv run --locked --all-extras pytest tests/core
      - name: Build the bundle and try it
        run: .ci/bundle/build
      - uses: actions/upload-artifact@v5
        with:
          name: PagePluck-${{ runner.os }}
          path: dist/PagePluck-*
          if-no-files-found: error
          compression-level: 0
