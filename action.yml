name: pytest-baseline
description: Judges a pull request by the baseline and the protocol of its target branch.

inputs:
  args:
    description: More arguments for `pytest-baseline eval`, quoted as in a shell.
    default: ""
  python:
    description: The Python, 3.11 or later, that has the project's dependencies.
    default: python
  install:
    description: Whether to install this action's copy of pytest-baseline into that Python.
    default: "true"
  working-directory:
    description: Where the repository is checked out.
    default: .
  comment:
    description: Whether to keep a comment on the pull request.
    default: "true"
  name:
    description: Tells this job's comment from those of the other jobs of a matrix.
    default: ""
  token:
    description: Reads reviews and writes the comment. The step that runs the tests does not get it.
    default: ${{ github.token }}
  rerun:
    description: In a pull_request_review workflow, the file name of the workflow to run again. Nothing is judged.
    default: ""

outputs:
  decision:
    description: PROCEED, REVIEW or STOP; empty where the gate could not judge.
    value: ${{ steps.publish.outputs.decision }}

# Inputs reach the shell only as variables. -P keeps the branch's files from standing in for the gate's.
runs:
  using: composite
  steps:
    - name: Install
      if: inputs.install == 'true'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASELINE_PYTHON: ${{ inputs.python }}
      run: pip --python "$("$BASELINE_PYTHON" -P -c 'import sys; print(end=sys.executable)')" install --quiet "$GITHUB_ACTION_PATH"

    - name: Measure
      if: inputs.rerun == ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASELINE_PYTHON: ${{ inputs.python }}
        BASELINE_ARGS: ${{ inputs.args }}
      run: '"$BASELINE_PYTHON" -P -m pytest_baseline ci measure --args="$BASELINE_ARGS"'

    - name: Publish
      id: publish
      if: inputs.rerun == ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASELINE_PYTHON: ${{ inputs.python }}
        BASELINE_COMMENT: ${{ inputs.comment }}
        BASELINE_NAME: ${{ inputs.name }}
        BASELINE_TOKEN: ${{ inputs.token }}
      run: '"$BASELINE_PYTHON" -P -m pytest_baseline ci publish --comment="$BASELINE_COMMENT" --name="$BASELINE_NAME"'

    - name: Run again
      if: inputs.rerun != ''
      shell: bash
      env:
        BASELINE_PYTHON: ${{ inputs.python }}
        BASELINE_WORKFLOW: ${{ inputs.rerun }}
        BASELINE_TOKEN: ${{ inputs.token }}
      run: '"$BASELINE_PYTHON" -P -m pytest_baseline ci rerun --workflow="$BASELINE_WORKFLOW"'
