"""The project's own coverage settings, and the source that they and the protocol name."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from .importing import import_roots
from .job import Job

if TYPE_CHECKING:
    from coverage import Coverage

_OWN_FILES = (".coveragerc", ".coveragerc.toml")
_SHARED_FILES = ("pyproject.toml", "setup.cfg", "tox.ini")
_SECTION = re.compile(rb"\[coverage:|tool\W+coverage")


class CovOptions(NamedTuple):
    """What the project's pytest settings, as opposed to one command line, tell pytest-cov."""

    source: tuple[str, ...] = ()
    active: bool = False
    branch: bool = False
    file: str = ".coveragerc"
    fail_under: float | None = None

    @classmethod
    def of(cls, options: Any) -> CovOptions:
        source = tuple(entry for entry in options.cov_source if isinstance(entry, str))
        active = bool(options.cov_source) and not options.no_cov
        return cls(source, active, active and bool(options.cov_branch), options.cov_config, options.cov_fail_under)


def configured() -> bool:
    """Whether there are settings at all. Asking coverage.py would cost every other project its import."""
    if os.environ.get("COVERAGE_RCFILE") or any(map(os.path.exists, _OWN_FILES)):
        return True
    for name in filter(os.path.isfile, _SHARED_FILES):
        with open(name, "rb") as file:
            if _SECTION.search(file.read()):
                return True
    return False


def load(file: str = ".coveragerc") -> Coverage:
    """An idle Coverage whose settings include what configuring plugins add."""
    from coverage import Coverage

    coverage = Coverage(data_file=None, config_file=file)
    silence(coverage)
    coverage._init()
    return coverage


def silence(coverage: Coverage) -> None:
    """coverage.py's warnings would be fatal under `filterwarnings = error`."""
    coverage._warn = lambda *args, **kwargs: None  # type: ignore[method-assign]


def source(job: Job, coverage: Coverage | None, options: CovOptions) -> list[str]:
    """The folders and files to measure, relative to the tier's folder."""
    named: Iterable[str] = job.source or options.source
    if not named and coverage:
        config = coverage.config
        named = [*(config.source or ()), *config.source_pkgs, *config.source_dirs]
        if not named and config.run_include:
            named = ["."]
    found = [path for name in named if (path := _locate(name, job))]
    # A package that the protocol names may have been renamed or moved since.
    renamed = len(found) < len(job.source)
    return sorted({*found, *(job.inferred_source if renamed or not named else ())})


def _locate(name: str, job: Job) -> str | None:
    """A path as it is; an importable name where the tree has it."""
    stem = name.replace(".", "/")
    roots = dict.fromkeys([".", *(root for path in job.inferred_source for root in import_roots(path)), "src", "lib"])
    candidates = [name, *(os.path.join(root, stem + ending) for root in roots for ending in ("", ".py"))]
    return next((os.path.relpath(path).replace(os.sep, "/") for path in candidates if os.path.exists(path)), None)
