"""What the terminal, Markdown and HTML all say of a task, as plain text."""

from __future__ import annotations

from typing import Any

from ..model.wording import plural

TITLES = {
    "done": "Task done",
    "proved": "Task ready to finish",
    "open": "Task not done",
    "stale": "Stale proof",
    "paused": "Task paused",
}


def demand(criterion: dict[str, Any]) -> str:
    words = {"tests": "Pass", "command": "Exit 0", "attest": "A person's word"}[criterion["kind"]]
    return words + " now, fail before" * bool(criterion["fails_before"])


def changes(task: dict[str, Any]) -> list[dict[str, Any]]:
    """Those that need a look come first, so that no cut leaves them out."""
    return sorted(task["changes"], key=lambda row: (not row["trespass"], not row["notable"]))


def flags(change: dict[str, Any]) -> list[str]:
    return [change[key] for key in ("trespass", "notable") if change[key]]


def change(row: dict[str, Any]) -> str:
    return f"{row['kind']}, +{row['added']:,} -{row['removed']:,}"


def reach(change: dict[str, Any]) -> str:
    tests = change["reaches"]
    return "not measured" if tests is None else plural(len(tests), "test") if tests else "none seen"


def size(scope: dict[str, Any]) -> str:
    def measure(unit: str) -> str:
        limit = scope[f"max_{unit}s"]
        return plural(scope[f"{unit}s"], unit) + (f" (limit {limit:,})" if limit else "")

    return f"{measure('file')} and {measure('line')} changed"
