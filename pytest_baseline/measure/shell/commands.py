"""Runs one of a tier's shell commands, and tells which reports that run wrote."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from ...model.errors import ReportError
from ...model.names import LOCAL
from ...model.protocol import Tier
from ...model.snapshot import Problem
from ...store import local
from ...store.stamps import Stamp, stamp
from ...store.tree import is_gate_file, matches
from .. import logs
from ..process import Exit, Process
from ..workspace import Workspace

_CANNOT_RUN = (126, 127, 9009)  # what shells exit with when they cannot start a program


class Step(NamedTuple):
    key: str
    exit: Exit
    log: Path

    @property
    def failed(self) -> bool:
        return self.exit.code != 0 or bool(self.exit.stopped)

    @property
    def broke_off(self) -> bool:
        """Whether it ended in a way that says nothing of what it checks."""
        return bool(self.exit.stopped) or self.exit.code in _CANNOT_RUN or not 0 <= self.exit.code <= 128

    @property
    def may_be_a_count(self) -> bool:
        """Some tools exit with their number of failures, so only a report can tell a high code from a crash."""
        return self.exit.code > 0 and not self.exit.stopped

    def account(self) -> str:
        words = logs.last_words(self.log)
        return f"the {self.key} command {self.exit}" + (f": {words}" if words else "")

    def problem(self, metric: str, message: str = "", subject: str = "") -> Problem:
        return Problem(metric, subject or self.key, message or self.account(), logs.quoted(self.log))


def run(workspace: Workspace, tier: Tier, key: str, lifetime: ExitStack | None = None) -> Step:
    """What the command leaves running is ended with it, or with `lifetime`."""
    command, log, env = getattr(tier, key), workspace.log(tier, key), workspace.environment(tier)
    workspace.variables.update(re.findall(r"[$%]\{?(\w+)", " ".join([command, *tier.env.values()])))
    with ExitStack() as own:
        process = (lifetime or own).enter_context(Process(command, workspace.root / tier.cwd, env, log))
        workspace.idle.set()
        ended = process.wait(tier.timeout, lambda: workspace.progress(f"{tier.name}: {key}", 0, 0))
    logs.mask(log, env)
    return Step(key, ended, log)


class Reports:
    """Made before a command runs. A report that the command leaves untouched counts as absent."""

    def __init__(self, workspace: Workspace, tier: Tier, patterns: Sequence[str]) -> None:
        self._folder, self._patterns = workspace.root / tier.cwd, patterns
        for pattern in patterns:
            if pattern.startswith(LOCAL + "/"):
                local.folder(str(self._folder))
            parent = self._folder / re.split(r"[*?]", pattern)[0].rpartition("/")[0]
            if parent.resolve().is_relative_to(workspace.root.resolve()):
                parent.mkdir(parents=True, exist_ok=True)
        self._before = {path: taken for pattern in patterns for path, taken in self._stamps(pattern).items()}

    def _stamps(self, pattern: str) -> dict[Path, Stamp]:
        files = [path for path in matches(self._folder, pattern) if path.is_file() and not is_gate_file(path.name)]
        return {path: stamp(str(path)) for path in files}

    def written(self) -> list[Path]:
        paths: list[Path] = []
        for pattern in self._patterns:
            present = self._stamps(pattern)
            fresh = [path for path, taken in present.items() if taken != self._before.get(path)]
            if not fresh:
                raise ReportError(f"this run did not write {pattern}" + ("; an older one is there" if present else ""))
            paths += fresh
        return list(dict.fromkeys(paths))
