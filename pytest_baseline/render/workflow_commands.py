"""Findings as GitHub workflow commands, which put them on the lines concerned."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..gate.signals import Signal
from .sections import shortened
from .terminal import WIDEST, inert

MOST = 10  # of each level: the runner drops the rest of a step's
_LEVELS = {"STOP": "error", "REVIEW": "warning"}


def of(signal: Signal) -> Iterator[str]:
    if signal["status"] == "ERROR":
        yield command("error", signal["summary"], title="pytest-baseline cannot judge")
    for severity, level in _LEVELS.items():
        for row in [row for row in signal["violations"] if row["severity"] == severity][:MOST]:
            place = {"file": row["file"], "line": str(row["line"] or 1)} if row["file"] else {}
            yield command(level, sentence(row), title=f"{severity} {row['metric']}", **place)


def sentence(violation: dict[str, Any]) -> str:
    """A finding on one printable line."""
    place = " ".join(filter(None, (violation["tier"], violation["subject"])))
    reason = f" (reason: {shortened(violation['reason'], WIDEST)})" * bool(violation["reason"])
    message = shortened(violation["message"].partition("\n")[0], WIDEST)
    return inert(f"{shortened(place, WIDEST)}: {message}{reason}")


def command(level: str, message: str, **properties: str) -> str:
    pairs = (f"{name}={_data(value).replace(':', '%3A').replace(',', '%2C')}" for name, value in properties.items())
    return f"::{level} {','.join(pairs)}::{_data(message)}"


def _data(text: str) -> str:
    return inert(text).replace("%", "%25")
