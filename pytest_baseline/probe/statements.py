"""Asks coverage.py what a file's statements and branches are, and remembers the answers."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

import coverage
from coverage.exceptions import NotPython
from coverage.misc import join_regex
from coverage.parser import PythonParser
from coverage.python import PythonFileReporter
from coverage.results import analysis_from_file_reporter

from .job import Tally


class Run(NamedTuple):
    """What ran in one file, in the shape of the CoverageData that coverage.py analyses."""

    ran: set[int]
    jumps: set[tuple[int, int]] | None

    def has_arcs(self) -> bool:
        return self.jumps is not None

    def lines(self, filename: str) -> set[int]:
        return self.ran

    def arcs(self, filename: str) -> set[tuple[int, int]] | None:
        return self.jumps


class Statements:
    """Parsing is most of what coverage costs, so a file is parsed only when it, or what ran in it, has changed."""

    def __init__(self, project: coverage.Coverage, recorded_patterns: Sequence[str] | None, cache: str) -> None:
        self._project, self._cache_path = project, cache
        config = project.config
        self._standing = [pattern for pattern in config.exclude_list if not _is_pragma(pattern)]
        known = config.exclude_list if recorded_patterns is None else recorded_patterns
        self._recorded = [pattern for pattern in config.exclude_list if pattern in known]
        settings = (
            Tally._fields,
            sys.version,
            coverage.__version__,
            config.exclude_list,
            config.partial_list,
            self._recorded,
        )
        self._salt = repr(settings).encode()
        self._reporters: dict[str, Any] = {}
        self._used: dict[str, Any] = {}
        try:
            with open(cache, "rb") as file:
                checksum, _, content = file.read().partition(b"\n")
            self._cache: dict[str, Any] = json.loads(content) if checksum == _digest(content).encode() else {}
        except (OSError, ValueError):
            self._cache = {}

    def prepare(self, path: str, *, branch: bool) -> None:
        """Parses a file that is sure to be needed, while the tests still run."""
        if self._key(path) not in self._cache:
            self._analyse(path, Run(set(), set() if branch else None), None)

    def tally(self, path: str, run: Run, tracer: str | None = None) -> Tally | None:
        """None for a file that is not Python, which coverage.py leaves out too."""
        key = self._key(path)
        ran = _digest(repr((sorted(run.ran), None if run.jumps is None else sorted(run.jumps))).encode())
        if self._cache.get(key, [None])[0] != ran:
            self._cache[key] = [ran, self._analyse(path, run, tracer)]
        self._used[key] = self._cache[key]
        return Tally(*self._used[key][1]) if self._used[key][1] else None

    def save(self) -> None:
        part, content = f"{self._cache_path}.{os.urandom(4).hex()}.part", json.dumps(self._used).encode()
        with open(part, "wb") as file:
            file.write(_digest(content).encode() + b"\n" + content)
        os.replace(part, self._cache_path)

    def _key(self, path: str) -> str:
        with open(path, "rb") as file:
            return _digest(self._salt + os.fsencode(path) + file.read())

    def _analyse(self, path: str, run: Run, tracer: str | None) -> Tally | None:
        reporter: Any
        if tracer:
            reporter = self._project._plugins.get(tracer).file_reporter(path)
        else:
            reporter = self._reporters.setdefault(self._key(path), PythonFileReporter(path, self._project))
        try:
            analysis = analysis_from_file_reporter(run, 0, reporter, path)  # type: ignore[arg-type]
        except (NotPython, SyntaxError, ValueError):
            return None

        def hidden_without(patterns: list[str]) -> list[int]:
            dropped = [pattern for pattern in self._project.config.exclude_list if pattern not in patterns]
            if tracer or not dropped or not reporter.parser.lines_matching(join_regex(dropped)):
                return []
            parser = self._parser(path, reporter.source(), patterns)
            return sorted(parser.statements - analysis.statements - parser.translate_lines(run.ran))

        missed = analysis.missing_branch_arcs() if run.has_arcs() else {}
        return Tally(
            sorted(analysis.executed & analysis.statements),  # coverage.py 7.10 counts excluded lines as executed
            sorted(analysis.missing),
            analysis.numbers.n_branches,
            [[line, target] for line, targets in missed.items() for target in targets],
            hidden_without(self._standing),
            hidden_without(self._recorded),
        )

    def _parser(self, path: str, text: str, patterns: list[str]) -> Any:
        key = f"{self._key(path)} {patterns}"
        if key not in self._reporters:
            self._reporters[key] = PythonParser(text=text, exclude=join_regex(patterns))
            self._reporters[key].parse_source()
        return self._reporters[key]


def _is_pragma(pattern: str) -> bool:
    """Whether an exclusion is a comment, which can be put on any code, rather than a kind of code."""
    words = pattern.lower()
    return "pragma" in words or "cov" in words or words.lstrip("^\\s*(").startswith("#")


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=12).hexdigest()
