"""unittest suites whose modules pytest collects only when they are named."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from ..layout import TEST_FOLDERS, folder_of
from ..reading import text

_HAS_TEST = re.compile(r"^\s*(async )?def test", re.MULTILINE)
_BUILDS_SUITE = re.compile(r"^def (load_tests|test_suite)\(", re.MULTILINE)


def unittest_modules(folder: Path, paths: Sequence[str]) -> tuple[str, ...]:
    """Those that unittest discovers: `test*.py`, and what a test package's `__init__.py` imports."""
    return tuple(
        path
        for path in paths
        if path.endswith(".py") and _is_discovered(folder, path) and _HAS_TEST.search(text(folder / path))
    )


def suite_builders(folder: Path, paths: Sequence[str]) -> list[str]:
    """The test modules that add tests, most often doctests, through a function that pytest does not call."""
    modules = (path for path in paths if path.endswith(".py") and path.rpartition("/")[2].startswith("test"))
    return [path for path in modules if _BUILDS_SUITE.search(text(folder / path))]


def _is_discovered(folder: Path, path: str) -> bool:
    package, name = folder_of(path), path.rpartition("/")[2].removesuffix(".py")
    if package.rpartition("/")[2] not in TEST_FOLDERS:
        return name in ("test", "tests")
    imported = re.compile(rf"^from [\w.]*\.{re.escape(name)} import", re.MULTILINE)
    return (
        name.startswith("test") or name == "__init__" or bool(imported.search(text(folder / package / "__init__.py")))
    )
