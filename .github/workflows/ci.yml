name: ci

on:
  push:
    branches: [main]
  pull_request:
  merge_group:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.12", "3.13", "3.14"]
        versions: [locked] # with pytest 9
        include:
          - { os: ubuntu-latest, python: "3.11", versions: lowest }
          - { os: ubuntu-latest, python: "3.14", versions: pytest-8 }
          - { os: macos-latest, python: "3.13", versions: pytest-8 }
          - { os: windows-latest, python: "3.12", versions: pytest-8 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      PYTHON: python
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install the locked versions
        run: scripts/test --version
      - if: matrix.versions == 'pytest-8'
        run: echo "pytest<9" > "$RUNNER_TEMP/versions.txt"
      - if: matrix.versions == 'lowest'
        run: pipx run uv pip compile pyproject.toml --resolution lowest-direct --python .venv -o "$RUNNER_TEMP/versions.txt"
      - name: Install the other versions, with plugins that fit them
        if: matrix.versions != 'locked'
        run: pipx run uv pip install --python .venv -r "$RUNNER_TEMP/versions.txt" pytest-cov pytest-randomly pytest-rerunfailures pytest-xdist
      - name: Install the programs that tests drive
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install --yes fossil mercurial subversion
          go install github.com/rhysd/actionlint/cmd/actionlint@latest
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
          npm ci --prefix tests/tools --no-audit --no-fund
      - run: scripts/test

  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install --requirement requirements.lock
      - run: ruff check . && ruff format --check . && mypy && lint-imports
      - run: mypy --platform win32 && mypy --platform darwin
