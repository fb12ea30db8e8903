"""What the judge asks of the probe, and the files through which the probe answers."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, NamedTuple

from . import wire

RECORD = "record.jsonl"  # outcomes, streamed
EXECUTED = "executed.json"  # lines and imports, once the tests have ended
COUNTED = "counted.json"
TOUCHED = "touched.json"  # what each test touched
SUBPROCESS_DATA = "coverage-data"


class Job(NamedTuple):
    """Paths are relative to the tier's folder, so that they hold inside a container too."""

    folder: str  # where the answers go
    cwd: str  # the tier's folder, from the root
    args: list[str]  # the protocol's pytest arguments
    typed: list[str]  # those from the command line
    env: dict[str, str]
    select: list[str] | None
    source: list[str]  # as the protocol gives it
    inferred_source: list[str]
    recorded_scope: dict[str, list[str]] | None
    coverage: bool
    branches: bool  # False leaves them out, whatever the project's settings say
    shard: list[int] | None  # which, of how many
    keepers: dict[str, dict[str, str]] | None  # asks for touches; see `calls.py`
    cache: str
    tree: str | None  # a scratch copy of the root to run in
    import_roots: list[str]  # relative to the root
    library: str  # where the judge's coverage.py is
    plan: Sequence[Any] | None = None  # for an xdist worker; see `tracing.py`

    @property
    def root(self) -> str:
        """The tier's own folder where that is all that a container mounts."""
        here = os.path.realpath(".")
        tail = os.sep + os.path.normpath(self.cwd)
        return here.removesuffix(tail) or here


class Tally(NamedTuple):
    """One file's coverage."""

    covered: list[int]
    missing: list[int]
    branches: int
    missed_branches: list[list[int]]
    behind_pragma: list[int]  # statements that never ran, and that only a pragma excludes
    behind_new_pattern: list[int]  # the same for an exclusion that the baseline was not recorded with


def answer(job: Job, name: str, content: Any) -> None:
    """Writes a file that the reader sees whole or not at all."""
    path = os.path.join(job.folder, name)
    with open(path + ".part", "wb") as file:
        file.write(wire.dumps(content))
    os.replace(path + ".part", path)


def lend_coverage(job: Job) -> None:
    """Lets an environment without coverage.py import the judge's."""

    class Lender:
        @staticmethod
        def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
            return PathFinder.find_spec(name, [job.library]) if name == "coverage" else None

    if job.library not in sys.path:
        sys.meta_path.append(Lender)
    if wire.ASCII and not (sys.prefix + job.library).isascii():
        # Python cannot load a C extension from there, and coverage.py does without one only after an ImportError.
        sys.modules["coverage.tracer"] = None  # type: ignore[assignment]
