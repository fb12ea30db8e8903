"""Answers an agent host's hook. This is on the cached path, and whatever happens the exit code is 0."""

from __future__ import annotations

import json
import os
import sys

from ...gate.signals import attempt
from ...model.errors import GateError
from .call import Answer, Call
from .events import answer
from .hosts import reply

MOST_INPUT = 50_000_000


def serve(arguments: list[str]) -> int:
    payload = _payload()
    call = Call(arguments, payload or {})

    def respond() -> dict[str, object]:
        call.parse()
        if payload is None:
            raise GateError(f"the hook's input is over the limit of {MOST_INPUT // 1_000_000} MB, and was not read")
        return {"reply": reply(call, answer(call))}

    result = attempt(respond)
    if "reply" not in result:
        from .wording import warning

        result["reply"] = reply(call, Answer(to_user=warning(result["summary"])))
    try:
        print(json.dumps(result["reply"]), flush=True)
    except BrokenPipeError:  # the host has stopped listening
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _payload() -> dict[str, object] | None:
    """Without one the hook still works, on the current folder. None stands for one that is too large."""
    try:
        content = sys.stdin.buffer.read(MOST_INPUT + 1) if sys.stdin and not sys.stdin.isatty() else b""
        if len(content) > MOST_INPUT:
            return None
        payload = json.loads(content)
    except (OSError, ValueError, RecursionError):
        return {}
    return payload if isinstance(payload, dict) else {}
