- id: pytest-baseline
  name: pytest-baseline
  description: Stops a commit that makes the project worse. It reuses the verdict for an unchanged tree.
  entry: pytest-baseline check
  # The tests need the project's own environment, not one that pre-commit makes.
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
