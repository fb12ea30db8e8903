"""Tasks: "done" means proved, inside the agreed scope. This is on the hooks' path, so it imports next to nothing."""

from __future__ import annotations

import os
import zlib

from ...store import task_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...store.task_state import Task


def protected_patterns(root: str) -> list[str]:
    """Gitignore-style patterns from the root: the active task's own files and its protected paths."""
    state = task_state.active(root)
    return [*task_state.OWN_FILES, *state["protected"]] if state else []


def mark(root: str, task: Task, tree: str) -> str:
    """Equal while the tree, the ignored paths that are protected, the contract and the attestations are the same."""
    try:
        with open(os.path.join(root, task_state.CONTRACT), "rb") as file:
            contract = file.read()
    except OSError:
        contract = b""
    if ignored := task.get("ignored"):
        from pathlib import Path

        from ...measure.origin import fingerprint

        contract += ascii([fingerprint(Path(root, path)) for path in ignored]).encode()
    return f"{tree} {zlib.crc32(contract + ascii((task['began'], task['attested'], task['amendments'])).encode())}"


def name(task: Task | None) -> tuple[float, str] | None:
    return (task["began"], task["goal"]) if task else None


def close_if_done(root: str) -> None:
    """What comes in a later turn is no longer the finished task's work."""
    if (task := task_state.active(root)) and task["phase"] == "done":
        task_state.save(root, task, phase="closed")
