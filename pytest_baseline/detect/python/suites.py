"""Divide a repository's Python tests among the folders from which pytest should be started."""

from __future__ import annotations

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...model.change import PYTHON_FILES
from ..layout import TEST_FOLDERS, is_aside, join, owner, projects, within
from ..reading import Table
from .settings import pytest_settings, words
from .source import PACKAGING
from .unittests import unittest_modules

MANIFESTS = (*PACKAGING, "pytest.ini", "pytest.toml", "tox.ini", "Pipfile", "requirements.txt", "manage.py")
# pytest's own default.
NORECURSEDIRS = ("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}")


class Suite(NamedTuple):
    """`files` leaves out those of the suites below `folder`."""

    folder: str
    settings: Table | None
    files: list[str]
    arguments: tuple[str, ...]


def suites_in(root: Path, files: Sequence[str]) -> list[Suite]:
    present = set(files)
    settings = {".": pytest_settings(root)}
    for folder in projects(files, *MANIFESTS):
        is_project = join(folder, "__init__.py") not in present and folder.rpartition("/")[2] not in TEST_FOLDERS
        if folder != "." and is_project:
            above = owner(folder, settings) or "."
            own = pytest_settings(root / folder)
            if not _runs(root / above, settings[above], root / folder, own):
                settings[folder] = own
    owned: dict[str, list[str]] = {folder: [] for folder in settings}
    for path in files:
        owned[owner(path, settings) or "."].append(path)
    suites: list[Suite] = []
    for folder in reversed(settings):
        below = within((suite.folder for suite in suites), folder)
        arguments = _arguments(root / folder, within(owned[folder], folder), below, settings[folder])
        if arguments is not None:
            suites.insert(0, Suite(folder, settings[folder], owned[folder], arguments))
        elif folder != ".":
            # A package without tests is the product of the suite above it.
            owned[owner(folder, settings) or "."] += owned[folder]
    return suites


def _arguments(
    folder: Path, paths: Sequence[str], below: Sequence[str], settings: Table | None
) -> tuple[str, ...] | None:
    """Empty, unless plain `pytest` would collect examples, vendored code or the suites below. None without tests."""
    collected, testpaths = _collected(paths, settings), _testpaths(folder, settings)
    tests = [path for path in collected if _is_own(path) or any(map((folder / path).is_relative_to, testpaths))]
    has_doctests = any(word.startswith(("--doctest-modules", "--doctest-glob")) for word in words(settings, "addopts"))
    if not (tests or "manage.py" in paths or (has_doctests and any(path.endswith(".py") for path in paths))):
        return unittest_modules(folder, list(filter(_is_own, paths))) or None
    strays = {
        *below,
        *(path.partition("/")[0] for path in collected if "/" in path and is_aside(path.partition("/")[0])),
    }
    if testpaths or not strays:
        return ()
    tops = {path.partition("/")[0] for path in tests}
    if tops and tops <= TEST_FOLDERS - {stray.partition("/")[0] for stray in strays} and not has_doctests:
        return tuple(sorted(tops))
    return tuple(f"--ignore={stray}" for stray in sorted(strays) if not owner(stray, strays))


def _runs(above: Path, settings: Table | None, project: Path, own: Table | None) -> bool:
    """Whether pytest, as configured in `above`, is meant to run the tests of the project below it."""
    if paths := _testpaths(above, settings):
        return any(path.is_relative_to(project) or project.is_relative_to(path) for path in paths)
    stands_alone = own is not None or (project / ".venv").is_dir()
    # Only in this mode can several packages have test modules of the same name.
    return not stands_alone and any("importlib" in word for word in words(settings, "addopts"))


def _testpaths(folder: Path, settings: Table | None) -> list[Path]:
    patterns = (join(".", pattern) for pattern in words(settings, "testpaths") if not pattern.startswith("/"))
    return [path for pattern in patterns for path in ([folder] if pattern == "." else folder.glob(pattern))]


def _collected(paths: Sequence[str], settings: Table | None) -> list[str]:
    """The test modules that plain `pytest` would find, but for `testpaths`."""
    names = words(settings, "python_files") or PYTHON_FILES
    skipped = words(settings, "norecursedirs") or NORECURSEDIRS
    return [
        path
        for path in paths
        if path.endswith(".py")
        and any(map(PurePosixPath(path).match, names))
        and not any(fnmatchcase(part, pattern) for part in path.split("/")[:-1] for pattern in skipped)
    ]


def _is_own(path: str) -> bool:
    for part in path.split("/")[:-1]:
        if part in TEST_FOLDERS or is_aside(part):
            return part in TEST_FOLDERS
    return True
