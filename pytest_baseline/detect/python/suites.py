"""Divide a repository's Python tests among the folders from which pytest should be started."""

from __future__ import annotations

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..layout import TEST_FOLDERS, folder_of, is_aside, join, owner, projects, upward, within
from ..reading import Table
from .settings import pytest_settings, words
from .source import PACKAGING

MANIFESTS = (*PACKAGING, "pytest.ini", "pytest.toml", "tox.ini", "Pipfile", "requirements.txt", "manage.py")
# pytest's own defaults.
PYTHON_FILES = ("test_*.py", "*_test.py")
NORECURSEDIRS = ("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}")


class Suite(NamedTuple):
    """`files` leaves out those of the suites below `folder`. `tests` is relative to `folder`."""

    folder: str
    settings: Table | None
    files: list[str]
    tests: list[str]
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
    tests = {folder: _collected(within(owned[folder], folder), settings[folder]) for folder in settings}
    suites = []
    for folder in settings:
        wanted = [path for path in tests[folder] if _is_wanted(path, root / folder, settings[folder])]
        strays = {path.partition("/")[0] for path in tests[folder] if _is_stray(path)}
        strays.update(within((other for other in settings if tests[other]), folder))
        suites.append(
            Suite(folder, settings[folder], owned[folder], wanted, _arguments(wanted, strays, settings[folder]))
        )
    return [
        suite
        for suite in suites
        if suite.tests or _runs_doctests(suite) or "manage.py" in within(suite.files, suite.folder)
    ]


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


def _is_stray(path: str) -> bool:
    return "/" in path and is_aside(path.partition("/")[0])


def _is_wanted(path: str, folder: Path, settings: Table | None) -> bool:
    if words(settings, "testpaths") and any(map((folder / path).is_relative_to, _testpaths(folder, settings))):
        return True
    for part in path.split("/")[:-1]:
        if part in TEST_FOLDERS or is_aside(part):
            return part in TEST_FOLDERS
    return True


def _runs_doctests(suite: Suite) -> bool:
    return _has_doctests(suite.settings) and any(path.endswith(".py") for path in suite.files)


def _has_doctests(settings: Table | None) -> bool:
    return any(word.startswith(("--doctest-modules", "--doctest-glob")) for word in words(settings, "addopts"))


def _arguments(tests: Sequence[str], strays: set[str], settings: Table | None) -> tuple[str, ...]:
    """None, unless plain `pytest` would also collect examples, vendored code or another tier's tests."""
    if not strays or words(settings, "testpaths"):
        return ()
    tops = {path.partition("/")[0] for path in tests}
    if (
        tops <= TEST_FOLDERS
        and not tops & {stray.partition("/")[0] for stray in strays}
        and not _has_doctests(settings)
    ):
        return tuple(sorted(tops))
    return tuple(f"--ignore={stray}" for stray in sorted(strays) if not strays.intersection(upward(folder_of(stray))))
