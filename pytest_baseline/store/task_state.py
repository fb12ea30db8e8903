"""What is remembered of the task. This is on the hooks' path, so it imports next to nothing."""

from __future__ import annotations

import os
import time

from ..model.names import LOCAL
from . import local

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, NotRequired, TypedDict

    from .runs import Start

    class Task(TypedDict):
        began: float
        # "done" still binds the turn that it was said in; after that the task is "closed".
        phase: Literal["active", "paused", "done", "closed"]
        since: float  # when it entered that phase
        start: Start
        agreed: bytes  # the strictest contract seen since the last one that a person agreed to
        goal: str
        outline: list[str]  # its terms, for the briefing
        protected: list[str]
        ignored: NotRequired[list[str]]  # the protected paths that no tree holds
        attested: dict[str, dict[str, str]]  # by the criterion's key
        amendments: list[dict[str, str]]


NAME = "task"
CONTRACT = f"{LOCAL}/task.toml"
_PARTS = [f"{NAME}.{part}" for part in ("origin", "results", "evidence", "proof", "ledger")]
ORIGIN, RESULTS, EVIDENCE, PROOF, LEDGER = _PARTS
OWN_FILES = (f"/{LOCAL}/{NAME}", f"/{CONTRACT}", *(f"/{LOCAL}/{name}" for name in _PARTS))
DAMAGED = "the task's record is damaged; use `task start --adopt` again, or a person can end it with `task abandon`"
_DONE_SECONDS = 12 * 3600


def load(root: str) -> Task | None:
    task: Task | None = local.load(root, NAME)
    if task and task["phase"] == "done" and time.time() - task["since"] > _DONE_SECONDS:
        task["phase"] = "closed"
    return task


def is_damaged(root: str) -> bool:
    return os.path.lexists(os.path.join(root, LOCAL, NAME)) and load(root) is None


def save(root: str, task: Task, **changes: Any) -> None:
    task.update(changes | ({"since": time.time()} if "phase" in changes else {}))  # type: ignore[typeddict-item]
    local.save(root, NAME, task, precious=True)


def active(root: str) -> Task | None:
    """The task, while its terms bind."""
    task = load(root)
    return task if task and task["phase"] in ("active", "done") else None
