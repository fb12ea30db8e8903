"""What is remembered of the task. This is on the hooks' path, so it imports next to nothing."""

from __future__ import annotations

from ..model.names import LOCAL
from . import local

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NAME = "task"
CONTRACT = f"{LOCAL}/task.toml"
OWN_FILES = (f"/{CONTRACT}", f"/{LOCAL}/{NAME}")


def active(root: str) -> dict[str, Any] | None:
    state: dict[str, Any] | None = local.load(root, NAME)
    return state if state and state["phase"] == "active" else None
