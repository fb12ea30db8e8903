"""Answers an agent host's hook. This is on the cached path, and whatever happens the exit code is 0."""

from __future__ import annotations

import json
import os
import sys

from ...gate.signals import attempt
from .call import Answer, Call
from .events import answer
from .hosts import reply


def serve(arguments: list[str]) -> int:
    call = Call(arguments, _payload())

    def respond() -> dict[str, object]:
        call.parse()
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


def _payload() -> dict[str, object]:
    """Without one the hook still works, on the current folder."""
    try:
        payload = json.loads(sys.stdin.buffer.read()) if sys.stdin and not sys.stdin.isatty() else {}
    except (OSError, ValueError, RecursionError):
        return {}
    return payload if isinstance(payload, dict) else {}
