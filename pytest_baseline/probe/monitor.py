"""Records executed lines with sys.monitoring. Each line reports once, so the tests run at full speed."""

from __future__ import annotations

import os
import sys
from types import CodeType
from typing import Any

# 0 to 2 and 5 are promised to debuggers, coverage.py, profilers and optimizers.
_TOOL_IDS = (4, 3)


def claim_tool() -> tuple[Any, int]:
    monitoring = getattr(sys, "monitoring")  # noqa: B009 (absent from 3.11, which mypy may be checking)
    tool = next(tool for tool in _TOOL_IDS if monitoring.get_tool(tool) is None)
    monitoring.use_tool_id(tool, "pytest-baseline")
    return monitoring, tool


def present_path(filename: str, module_file: object, sep: str = os.sep) -> str:
    """Cached bytecode remembers the folder that it was compiled in; its module knows where it is now."""
    same = isinstance(module_file, str) and module_file.rpartition(sep)[2] == filename.rpartition(sep)[2]
    return str(module_file) if same else filename


class Monitor:
    def __init__(self, packages: frozenset[str]) -> None:
        self.lines: dict[str, set[int]] = {}
        self._monitoring, self._tool = monitoring, tool = claim_tool()

        # The callbacks run inside tests that may have patched `os` or `sys`, so they use only what is bound here.
        standard, cwd, sep, caller = os.path.dirname(os.__file__), os.getcwd(), os.sep, sys._getframe
        installed = f"-packages{sep}"
        line_event, disable, lines = monitoring.events.LINE, monitoring.DISABLE, self.lines
        by_filename: dict[str, set[int] | None] = {}

        def lines_of(filename: str, module_file: object) -> set[int] | None:
            filename = present_path(filename, module_file)
            if installed in filename:
                if filename.rpartition(installed)[2].partition(sep)[0].removesuffix(".py") not in packages:
                    return None
            elif filename.startswith(("<", standard)):
                return None
            absolute = filename.startswith(sep) or filename[1:2] == ":"
            return lines.setdefault(filename if absolute else cwd + sep + filename, set())

        def started(code: CodeType, offset: int) -> object:
            filename = code.co_filename
            if filename not in by_filename:
                by_filename[filename] = lines_of(filename, caller(1).f_globals.get("__file__"))
            if by_filename[filename] is not None and code.co_name != "__annotate__":
                monitoring.set_local_events(tool, code, line_event)
            return disable

        def reached(code: CodeType, line: int) -> object:
            by_filename[code.co_filename].add(line)  # type: ignore[union-attr]
            return disable

        monitoring.register_callback(tool, monitoring.events.PY_START, started)
        monitoring.register_callback(tool, line_event, reached)
        monitoring.set_events(tool, monitoring.events.PY_START)

    def stop(self) -> None:
        events = self._monitoring.events
        for event in (events.PY_START, events.LINE):
            self._monitoring.register_callback(self._tool, event, None)
