"""Puts each everyday command of the model-labelled set to the installed hook, which only parses it.

Usage: python benchmarks/guard.py [ROUNDS]   Prints the least CPU time against that of a bare interpreter.
"""

import json
import os
import statistics
import sys
import tempfile
from pathlib import Path

from hook import SETTINGS, TARGET, cpu_seconds

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import guard_set
from harness import Project


def main():
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 3
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryDirectory() as folder:
        project = guard_set.furnish(Project(Path(folder).resolve() / "project"))
        for stand_in in (SETTINGS, ".agents/pytest-baseline/run.sh"):
            project.delete(stand_in)
        project.gate("install", "--host", "codex")
        hook = ["sh", "-c", json.loads(project.read(SETTINGS))["hooks"]["PreToolUse"][-1]["hooks"][0]["command"]]

        def least(command, payload):
            return min(cpu_seconds(command, project.root, env, payload) for _ in range(rounds))

        ratios = {}
        for line in guard_set.commands("everyday", project.root):
            payload = {"tool_name": "Bash", "tool_input": {"command": line}}
            ratios[line] = least(hook, payload) / least([sys.executable, "-c", "pass"], {})
    slow = {line: ratio for line, ratio in ratios.items() if ratio > TARGET}
    for line, ratio in slow.items():
        print(f"{ratio:5.1f}x  {line[:100]!r}")
    print(f"median {statistics.median(ratios.values()):.2f}x; {len(slow)} of {len(ratios)} take over {TARGET}x")


if __name__ == "__main__":
    main()
