"""The project at a glance. Nothing is read or started while the stamps of the last look still hold."""

from __future__ import annotations

from ...store import local, seal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NAME = "sight"


def look(root: str) -> dict[str, Any]:
    """The keys are written by `survey.py`."""
    return _known(root, "files", "history") or _survey(root)


def tree(root: str) -> str:
    """The id of the working tree, which a commit or a `git status` does not change."""
    known = _known(root, "files")
    if not known and (record := seal.load(root)) and record["root"] == root and seal.untouched(root, record):
        known = record
    return str((known or _survey(root))["tree"])


def _known(root: str, *groups: str) -> dict[str, Any] | None:
    known: dict[str, Any] | None = local.load(root, NAME)
    if known and known["root"] == root and all(seal.untouched(root, {"inside": known[group]}) for group in groups):
        return known
    return None


def _survey(root: str) -> dict[str, Any]:
    from .survey import survey

    sight = survey(root)
    local.save(root, NAME, sight)
    return sight
