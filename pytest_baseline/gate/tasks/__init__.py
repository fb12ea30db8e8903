"""Tasks: "done" means proved, inside the agreed scope. This is on the hooks' path, so it imports next to nothing."""

from __future__ import annotations

from ...store import task_state


def protected_patterns(root: str) -> list[str]:
    """Gitignore-style patterns from the root: the active task's own files and its protected paths."""
    state = task_state.active(root)
    return [*task_state.OWN_FILES, *state["protected"]] if state else []
