name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: make test
      - run: make lint
        if: matrix.python == '3.11'

  oldest:
    name: oldest Python and dependencies that setup.cfg allows
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - name: Install the lower bounds, and then the test tools beside them
        run: |
          python -m pip install uv
          uv venv --python 3.10
          uv pip install --resolution lowest-direct --editable ".[dask,wordfreq]"
          uv pip freeze --exclude-editable > "$RUNNER_TEMP/oldest.txt"
          uv pip install --constraint "$RUNNER_TEMP/oldest.txt" --editable ".[test]"
      - run: .venv/bin/pytest
