"""The signal: the one object that every interface renders. This is on the cached path."""

from __future__ import annotations

import sys

from ..model.errors import GateError
from ..model.names import EXIT_CODES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

Signal: TypeAlias = "dict[str, Any]"

SCHEMA = 1


def blank(summary: str, **fields: Any) -> Signal:
    """A signal that gives no decision, unless `fields` has one."""
    return {
        "schema": SCHEMA,
        "decision": None,
        "status": None,
        "risk_level": None,
        "approval_required": False,
        "summary": summary,
        "notes": [],
        "next_actions": [],
        "baseline_id": None,
        "updated": False,
        "cached": False,
        "complete": False,
        "tree": None,
        "violations": [],
        "tiers": {},
        "exit_code": EXIT_CODES[None],
        **fields,
    }


def attempt(use_case: Callable[[], Signal], *, interruptible: bool = False) -> Signal:
    """The one error boundary. Only a bug shows a traceback, and nothing that goes wrong reads as a verdict."""
    try:
        return use_case()
    except GateError as error:
        summary = str(error)
    except KeyboardInterrupt:
        if interruptible:
            raise
        summary = "interrupted; nothing was recorded"
    except OSError as error:
        summary = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        summary = f"a bug in pytest-baseline: {type(error).__name__}: {error}"
    return blank(summary, status="ERROR")
