name: baseline

on:
  pull_request:
    # `edited` covers a change of the target branch.
    types: [opened, synchronize, reopened, edited]
  merge_group:

permissions: {}

jobs:
  baseline:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      checks: read # the findings that a reviewer saw
      pull-requests: write # the comment; `read` is enough with `comment: false`
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the merge base
          persist-credentials: false # keeps the token from the tests
      - uses: actions/setup-python@v6
        with:
          python-version: "<<python>>"
      # Install what the tests need here.
<<install>>
      - uses: <<action>>
