# Runs the check again when a review may change its verdict. It checks out and runs none of the branch's code.
# Keep it apart from baseline.yml: a job that is skipped there would count as passed.
name: baseline-review

on:
  pull_request_review:
    types: [submitted, dismissed]

permissions: {}

jobs:
  rerun:
    if: github.event.review.state != 'commented'
    runs-on: ubuntu-latest
    permissions:
      actions: write
      checks: read
    steps:
      - uses: actions/setup-python@v6
        with:
          python-version: "<<python>>"
      - uses: <<action>>
        with:
          rerun: baseline.yml
