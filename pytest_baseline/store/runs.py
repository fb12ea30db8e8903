"""What the hooks remember of agents' runs, in `.baseline/`. This is on the cached path."""

from __future__ import annotations

import os
import time
import zlib

from ..model.names import ACCEPTED, BASELINE, LOCAL, PROTOCOL
from . import local, task_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    class Start(TypedDict):
        """Where a run began, for the reference revision."""

        revision: str | None
        on_default_branch: bool

    class Run(TypedDict):
        """One session of an agent."""

        root: str
        name: str
        began: float
        start: Start
        reference: str | None  # the reference revision when it began
        advising: bool
        idle_trees: list[str]  # the agent has changed nothing while the tree is one of these
        resting: bool  # the last hook was a stop that let the agent go
        holds: int  # since it was last let go
        raised: list[str]  # the findings that it was told to put before the user
        judged: dict[str, Any] | None  # the last verdict that is not the sealed one
        held: dict[str, Any] | None  # the last hold, for a second hook that fires for the same stop
        task: tuple[float, str] | None  # when the task that bound it began, and its goal
        task_mark: str  # how that task stood when the agent was last let go


START_SECONDS = 12 * 3600
_KEPT_SECONDS = 7 * 24 * 3600
_PREFIX = "agent-"


def name_of(session: str) -> str:
    return f"{_PREFIX}{zlib.crc32(session.encode(errors='backslashreplace')):08x}"


def load(root: str, name: str) -> Run | None:
    run: Run | None = local.load(root, name)
    return run if run and run["root"] == root else None


def save(run: Run) -> None:
    local.save(run["root"], run["name"], run)


def create(run: Run, files: dict[str, bytes]) -> None:
    """Also drops the runs that have been silent for a week."""
    local.save(run["root"], f"{run['name']}.files", files)
    save(run)
    folder = os.path.join(run["root"], LOCAL)
    names = [name for name in os.listdir(folder) if name.startswith(_PREFIX)]
    for name in sorted(names, reverse=True):
        try:
            if time.time() - os.stat(os.path.join(folder, name.removesuffix(".files"))).st_mtime > _KEPT_SECONDS:
                os.unlink(os.path.join(folder, name))
        except FileNotFoundError:  # another hook was quicker
            continue


def files_at_start(run: Run) -> dict[str, bytes]:
    return local.load(run["root"], f"{run['name']}.files") or {}


def files_now(root: str) -> dict[str, bytes]:
    """The protocol, the baseline and the accepted records."""
    folder = os.path.join(root, ACCEPTED)
    records = [f"{ACCEPTED}/{name}" for name in os.listdir(folder)] if os.path.isdir(folder) else []
    files = {}
    for name in (PROTOCOL, BASELINE, *(name for name in records if name.endswith(".toml"))):
        if os.path.isfile(path := os.path.join(root, name)):
            with open(path, "rb") as file:
                files[name] = file.read()
    return files


def start(root: str, *, only_unsettled: bool = False) -> Start | None:
    """The start of the task; with none, that of the run that a hook last spoke for, until it lapses."""
    if not only_unsettled and (task := task_state.active(root)):
        return task["start"]
    saved = local.load(root, "start")
    if not saved or saved["root"] != root or not 0 <= time.time() - saved["time"] < START_SECONDS:
        return None
    found: Start = saved["start"]
    return None if only_unsettled and not saved["unsettled"] else found


def save_start(root: str, start: Start, *, unsettled: bool) -> None:
    local.save(root, "start", {"root": root, "start": start, "time": time.time(), "unsettled": unsettled})


def expected(root: str, since: float) -> dict[str, str]:
    """The tests declared as expected to fail since then, each with its reason."""
    declared = local.load(root, "expected") or {}
    return {test: reason for test, (when, reason) in declared.items() if when >= since}


def expect(root: str, tests: list[str], reason: str) -> None:
    now = time.time()
    kept = {test: row for test, row in (local.load(root, "expected") or {}).items() if now - row[0] < _KEPT_SECONDS}
    local.save(root, "expected", kept | dict.fromkeys(tests, (now, reason)))
