"""Compares a hook's answer on an unchanged tree with the start of a bare interpreter, by the least CPU time.

Usage: python benchmarks/hook.py [PROJECT [ROUNDS]]   (a project with a baseline; by default, the tests' sample)
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

TARGET = 3
# One that a glance clears, one that is parsed, and one for which source control is asked.
COMMANDS = {"plain": "git status && pytest -q 2>&1 | tail", "parsed": "pytest -q > out.log", "listed": "rm -rf dist"}
SETTINGS = ".codex/hooks.json"
SCRIPT = str(Path(sys.executable).with_name("pytest-baseline"))


def cpu_seconds(command, root, env, payload):
    child = subprocess.Popen(command, cwd=root, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    child.stdin.write(json.dumps(payload).encode())
    child.stdin.close()
    with child.stdout:
        answer = child.stdout.read()
    _, child.returncode, usage = os.wait4(child.pid, 0)
    assert child.returncode == 0 and b"systemMessage" not in answer and b'"block"' not in answer, answer
    assert b'"deny"' not in answer, answer
    return usage.ru_utime + usage.ru_stime


def sample(folder):
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from harness import Project

    project = Project.sample(folder / "project")
    project.init()
    project.gate("install", "--host", "codex")
    project.write("dist/app.js", "")
    return project.root


def main():
    rounds = int(sys.argv[2]) if len(sys.argv) > 2 else 30
    with tempfile.TemporaryDirectory() as folder:
        root = Path(sys.argv[1]) if len(sys.argv) > 1 else sample(Path(folder))
        env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        commands = {"bare interpreter": [sys.executable, "-c", "pass"]}
        for name, launcher in (("script", [SCRIPT]), ("python -m", [sys.executable, "-m", "pytest_baseline"])):
            commands |= {
                f"{event}, {name}": [*launcher, "hook", event, "--host", "codex"] for event in ("start", "stop")
            }
        tools = {}
        if (root / SETTINGS).exists():
            hooks = json.loads((root / SETTINGS).read_text())["hooks"]
            for event, name in (("start", "SessionStart"), ("stop", "Stop")):
                commands[f"{event}, installed"] = ["sh", "-c", hooks[name][-1]["hooks"][0]["command"]]
            tools = {f"tool, {kind}": {"tool_input": {"command": line}} for kind, line in COMMANDS.items()}
            commands |= dict.fromkeys(tools, ("sh", "-c", hooks["PreToolUse"][-1]["hooks"][0]["command"]))
        times = {name: [] for name in commands}
        for number in range(rounds):
            for name, command in commands.items():
                payload = {"session_id": f"benchmark {number} {name.partition(',')[2]}", "tool_name": "Bash"}
                times[name].append(cpu_seconds(command, root, env, payload | tools.get(name, {})))
    bare = min(times["bare interpreter"])
    for name, seconds in times.items():
        print(f"{name:18} {min(seconds) * 1000:6.1f} ms  {min(seconds) / bare:.2f}x")
    return int(max(map(min, times.values())) > TARGET * bare)


if __name__ == "__main__":
    sys.exit(main())
