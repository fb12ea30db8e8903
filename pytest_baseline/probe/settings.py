"""The project's own coverage settings, and the source that they and the protocol name."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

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
    roots = dict.fromkeys([".", *(import_root(path) for path in job.inferred_source), "src", "lib"])
    candidates = [name, *(os.path.join(root, stem + ending) for root in roots for ending in ("", ".py"))]
    return next((os.path.relpath(path).replace(os.sep, "/") for path in candidates if os.path.exists(path)), None)


def import_root(path: str) -> str:
    """The folder on sys.path through which a source folder or file is imported."""
    steps = path.split("/")
    for depth in range(len(steps), 0, -1):
        folder = "/".join(steps[:depth])
        if steps[depth - 1] in ("src", "lib", ".") and not _is_package(folder):
            return folder
    folder = os.path.dirname(path)
    while folder and _is_package(folder):
        folder = os.path.dirname(folder)
    return folder or "."


def packages(paths: Iterable[str]) -> dict[str, str]:
    """The top-level importable names that the source holds, each with its path."""
    found = {}
    for path in paths:
        root = import_root(path)
        if root == path:
            names = [name for name in os.listdir(root) if name.endswith(".py") or _is_package(f"{root}/{name}")]
        else:
            names = [os.path.relpath(path, root).split(os.sep)[0]]
        found.update({name.removesuffix(".py"): os.path.join(root, name) for name in names})
    # These name something else in every installed distribution that ships one by mistake.
    return {name: path for name, path in found.items() if name not in ("tests", "test", "conftest", "setup")}


def _is_package(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, "__init__.py"))
