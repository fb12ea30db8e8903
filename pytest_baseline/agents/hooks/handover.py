"""A global hook starts in the installer's Python. A trusted project's tests need the project's own."""

from __future__ import annotations

import json
import os
import sys

from ...gate.interpreter import ARGUMENTS, own_interpreter
from ...model.errors import GateError
from .call import Call

_HANDED_OVER = "pytest_baseline_handed_over"


def other_interpreter(call: Call, root: str) -> str | None:
    python = own_interpreter(root) if call.is_global and _HANDED_OVER not in call.payload else None
    return python if python and os.path.dirname(python) != os.path.dirname(sys.executable) else None


def relay(call: Call, python: str) -> dict[str, object]:
    """That interpreter's reply to the same call."""
    import subprocess

    payload = json.dumps(call.payload | {_HANDED_OVER: True}).encode()
    command = [python, *ARGUMENTS, "hook", *call.arguments]
    done = subprocess.run(command, input=payload, stdout=subprocess.PIPE, check=False)
    try:
        return dict(json.loads(done.stdout))
    except (ValueError, TypeError):
        raise GateError(f"{python} gave no answer; install or upgrade pytest-baseline in that environment") from None
