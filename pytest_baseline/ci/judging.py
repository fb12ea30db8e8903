"""Runs `eval` in a process that holds none of the CI host's keys."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Sequence

from ..gate.signals import Signal, blank
from ..render.terminal import inert

_WITHHELD = (
    "BASELINE_TOKEN",
    "ACTIONS_RUNTIME_TOKEN",
    "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
    # Through these files, a step changes the later ones and the job's summary.
    "GITHUB_ENV",
    "GITHUB_PATH",
    "GITHUB_OUTPUT",
    "GITHUB_STATE",
    "GITHUB_STEP_SUMMARY",
    # GitLab's job token, under each of its names.
    "CI_JOB_TOKEN",
    "CI_REPOSITORY_URL",
    "CI_REGISTRY_PASSWORD",
    "CI_DEPENDENCY_PROXY_PASSWORD",
)


def judge(ref: str | None, arguments: Sequence[str], deepen: str) -> Signal:
    """`deepen` says how this host is told to fetch the whole history."""
    # Without -P, a folder `pytest_baseline` on the branch would be the judge.
    command = [sys.executable, "-P", "-m", "pytest_baseline", "eval", *(["--ref", ref] if ref else []), *arguments]
    env = {name: value for name, value in os.environ.items() if name not in _WITHHELD}
    done = subprocess.run([*command, "--json"], env=env, capture_output=True, text=True, errors="replace")
    for line in done.stderr.splitlines():
        print(f"eval: {inert(line)}", file=sys.stderr)
    try:
        signal: Signal = json.loads(done.stdout)
    except ValueError:
        return blank(f"eval ended with exit code {done.returncode} and no verdict; see the job's log", status="ERROR")
    if signal["status"] == "ERROR" and "git fetch" in signal["summary"]:
        signal["next_actions"].append(deepen)
    return signal
