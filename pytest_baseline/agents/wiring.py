"""The parts that several hosts share."""

from __future__ import annotations

import json
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..gate.installing import packaged
from . import launch
from .parts import NAME, Entry, File
from .place import Place

# Our event, each host's name for it, and the matcher of each host that needs one.
EVENTS: list[tuple[str, dict[str, str], dict[str, str]]] = [
    ("start", {"claude": "SessionStart", "codex": "SessionStart", "gemini": "SessionStart"}, {}),
    # At each prompt too, so that what the user edits between two turns is not put down to the agent.
    ("start", {"claude": "UserPromptSubmit", "codex": "UserPromptSubmit", "gemini": "BeforeAgent"}, {}),
    ("stop", {"claude": "Stop", "codex": "Stop", "gemini": "AfterAgent"}, {}),
    (
        "tool",
        {"claude": "PreToolUse", "codex": "PreToolUse", "gemini": "BeforeTool"},
        {
            "claude": "Bash|Write|Edit|MultiEdit|NotebookEdit",
            "codex": "Bash|apply_patch",
            "gemini": "^(run_shell_command|write_file|replace)$",
        },
    ),
]
HOOK_SECONDS = 300  # more than the stop hook's own budget, so that it is the hook that reports a slow run
SKILLS = ("test-baselining", "regression-checking")

_CARRIED = {"test-baselining": (("refs", "*.md"), ("templates", "testing-*"))}
_NOT_STARTED = (
    f"{NAME} could not start, so nothing was checked. Install it in the environment of this project, "
    f"then run: {NAME} doctor"
)


def skills(folder: Path) -> Iterator[File]:
    for skill in SKILLS:
        yield File(folder / skill / "SKILL.md", (packaged("skills") / skill / "SKILL.md").read_text("utf-8"))
        for carried, pattern in _CARRIED.get(skill, ()):
            for source in sorted(packaged(carried).glob(pattern)):
                # Under its own name a template would pass for a misplaced protocol or baseline.
                yield File(folder / skill / carried / source.name.removeprefix("testing-"), source.read_text("utf-8"))


def shared_skills(place: Place) -> Iterator[File]:
    return skills(place.root / ".agents/skills")


def commands(folder: Path) -> Iterator[File]:
    for source in sorted(packaged("commands").glob("*.md")):
        yield File(folder / source.name, source.read_text("utf-8"))


def hooks(place: Place, path: Path, host: str, timeout: int = HOOK_SECONDS) -> Iterator[Entry]:
    # Hosts read some exit codes as "block", so a failure to start becomes a warning and exit 0.
    warning = shlex.quote(json.dumps({"systemMessage": _NOT_STARTED}))
    for event, names, matchers in EVENTS:
        call, matcher = f"hook {event} --host {host}", {"matcher": matchers[host]} if host in matchers else {}
        line = f"{shlex.join(launch.command(place))} {call}{' --global' * place.is_global} || echo {warning}"
        group = {**matcher, "hooks": [{"type": "command", "command": line, "timeout": timeout}]}
        yield Entry(path, ("hooks", names[host]), group, mark=call)


def server(place: Place, path: Path, key: str = "mcpServers", **settings: Any) -> Entry:
    program, *args = launch.command(place)
    return Entry(path, (key, NAME), {**settings, "command": program, "args": [*args, "mcp"]})
