"""The signal: the one object that every interface renders. This is on the cached path."""

from __future__ import annotations

import errno
import sys
from contextvars import ContextVar

from ..model.errors import GateError
from ..model.names import EXIT_CODES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

Signal: TypeAlias = "dict[str, Any]"

SCHEMA = 1
LONGEST_ERROR = 2000
# The baseline that this use case has written, which an error after that must not hide.
written = ContextVar("written", default="")
_REMEDIES = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "; make room, and try again"),
    **dict.fromkeys((errno.EROFS, errno.EACCES), "; make it accessible and writable, or work in a copy that is"),
}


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
    token = written.set("")
    try:
        return use_case()
    except GateError as error:
        summary = str(error)
        if len(summary) > LONGEST_ERROR:  # it quotes the input; the place comes first and the fix last
            summary = f"{summary[: LONGEST_ERROR - 500]} [...] {summary[-400:]}"
    except KeyboardInterrupt:
        if interruptible:
            raise
        summary = "interrupted" if written.get() else "interrupted; nothing was recorded"
    except OSError as error:
        summary = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
        summary += _REMEDIES.get(error.errno or 0, "")
    except MemoryError:
        summary = "the gate ran out of memory; give it more, or look for a huge report, baseline or changed file"
    except RecursionError:
        summary = "a file is nested too deeply to be read; split the longest expression or elif chain that changed"
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        summary = f"a bug in pytest-baseline: {type(error).__name__}: {error}"
    finally:
        recorded = written.get()
        written.reset(token)
    if recorded:
        return blank(
            f"{recorded} was recorded, and then: {summary}", status="ERROR", updated=True, baseline_id=recorded
        )
    return blank(summary, status="ERROR")
