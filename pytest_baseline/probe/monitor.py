"""Records executed lines and branches with sys.monitoring. Each line reports once, so the tests run at full speed."""

from __future__ import annotations

import os
import sys
from types import CodeType
from typing import Any

from .arcs import Arcs, Turns
from .paths import present_path

# 0 to 2 and 5 are promised to debuggers, coverage.py, profilers and optimizers.
_TOOL_IDS = (4, 3)


def claim_tool() -> tuple[Any, int]:
    monitoring = getattr(sys, "monitoring")  # noqa: B009 (absent from 3.11, which mypy may be checking)
    tool = next(tool for tool in _TOOL_IDS if monitoring.get_tool(tool) is None)
    monitoring.use_tool_id(tool, "pytest-baseline")
    return monitoring, tool


class Monitor:
    def __init__(self, packages: frozenset[str], *, branches: bool) -> None:
        self._monitoring, self._tool = monitoring, tool = claim_tool()
        self._files: dict[str, str | None] = {}  # by a code object's file name: its path, if it is to be recorded
        self._codes: dict[int, tuple[CodeType, set[int], int]] = {}  # with the lines that ran, and how many it has
        self._turns: dict[int, Turns] = {}

        # The callbacks run inside tests that may have patched `os` or `sys`, so they use only what is bound here.
        standard, cwd, sep, caller = os.path.dirname(os.__file__), os.getcwd(), os.sep, sys._getframe
        installed, own = f"-packages{sep}", os.path.dirname(__file__) + sep
        events, disable = monitoring.events, monitoring.DISABLE
        files, codes, turns = self._files, self._codes, self._turns
        jump_events = events.BRANCH | events.PY_RETURN if branches else 0

        def path_of(filename: str) -> str | None:
            if installed in filename:
                if filename.rpartition(installed)[2].partition(sep)[0].removesuffix(".py") not in packages:
                    return None
            elif filename.startswith(("<", standard, own)):
                return None
            return filename if filename.startswith(sep) or filename[1:2] == ":" else cwd + sep + filename

        def started(code: CodeType, offset: int) -> object:
            filename = code.co_filename
            if filename not in files:
                files[filename] = path_of(present_path(filename, caller(1).f_globals.get("__file__")))
            if files[filename] and code.co_name != "__annotate__" and id(code) not in codes:
                lines = {line for _, end, line in code.co_lines() if end > offset + 2 and line is not None}
                if branches:
                    turns.setdefault(id(code), Turns())
                codes.setdefault(id(code), (code, set(), len(lines)))  # another thread may have come first
                monitoring.set_local_events(tool, code, events.LINE | jump_events)
            return disable

        def reached(code: CodeType, line: int) -> object:
            _, ran, count = codes[id(code)]
            ran.add(line)
            # A loop within one line never reports, so it cannot be disabled, and is slow as long as lines are watched.
            if len(ran) == count:
                monitoring.set_local_events(tool, code, jump_events)
            return disable

        def jumped(code: CodeType, source: int, target: int) -> object:
            # Disabling a jump silences both its ways, so that has to wait until both were taken.
            if turns[id(code)].first_jumps.setdefault(source, target) == target:
                return None
            turns[id(code)].other_jumps[source] = target
            return disable

        def returned(code: CodeType, offset: int, value: object) -> object:
            turns[id(code)].returns.add(offset)
            return disable

        def raised(code: CodeType, offset: int, error: BaseException) -> None:
            if id(code) in turns:
                kind = StopAsyncIteration if isinstance(error, StopAsyncIteration) else BaseException
                turns[id(code)].raises.add((offset, StopIteration if isinstance(error, StopIteration) else kind))

        self._callbacks: dict[int, object] = {events.PY_START: started, events.LINE: reached}
        if branches:
            self._callbacks |= {events.BRANCH: jumped, events.PY_RETURN: returned, events.RAISE: raised}
        for event, callback in self._callbacks.items():
            monitoring.register_callback(tool, event, callback)
        monitoring.set_events(tool, events.PY_START | (events.RAISE if branches else 0))

    def stop(self) -> tuple[dict[str, set[int]], dict[str, set[tuple[int, int]]]]:
        """The lines and the arcs, by path."""
        for event in self._callbacks:
            self._monitoring.register_callback(self._tool, event, None)
        lines: dict[str, set[int]] = {}
        arcs: dict[str, set[tuple[int, int]]] = {}
        for key, (code, ran, _) in list(self._codes.items()):
            path = str(self._files[code.co_filename])
            lines.setdefault(path, set()).update(ran)
            if key in self._turns and path.endswith((".py", ".pyw")):
                arcs.setdefault(path, set()).update(Arcs(code, ran, self._turns[key]))
        return lines, arcs
