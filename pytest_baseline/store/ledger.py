"""The latest attempts and what each was found to have. This is on the hooks' path, so it imports next to nothing."""

from __future__ import annotations

from . import local

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    class Attempt(TypedDict):
        """The last verdict on one tree."""

        time: float
        tree: str
        decision: str
        state: str  # a digest of all the findings, with their figures
        ids: list[str]

    class Ledger(TypedDict):
        root: str
        attempts: list[Attempt]  # oldest first
        verdict: dict[str, Any]  # as much of the last attempt's signal as a briefing needs


NAME = "ledger"
MOST_ATTEMPTS, MOST_FINDINGS = 50, 500


def load(root: str, name: str = NAME) -> Ledger | None:
    ledger: Ledger | None = local.load(root, name)
    return ledger if ledger and ledger["root"] == root else None


def save(root: str, attempts: list[Attempt], verdict: dict[str, Any], name: str = NAME) -> None:
    local.save(root, name, {"root": root, "attempts": attempts[-MOST_ATTEMPTS:], "verdict": verdict})
