"""Keeps only the wanted tests of those that the tier's own arguments collect."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path

import pytest


class Selection:
    """`wanted` holds folders, files, classes, functions or cases. `cut` tells whether any test was left out.

    For an `affected` run, files run in the order given, and the functions that are not wanted never become tests.
    """

    def __init__(self, wanted: Sequence[str], *, affected: bool) -> None:
        self.cut = False
        self._affected = affected
        self._names: dict[Path, set[str]] = {}
        for entry in wanted:
            path, _, name = entry.partition("::")
            self._names.setdefault(Path(os.path.abspath(path)), set()).add(name)
        self._whole: dict[Path, bool] = {}
        self._words = {path: set(re.findall(r"\w+", " ".join(names))) for path, names in self._names.items()}

    def _is_whole(self, path: Path) -> bool:
        if path not in self._whole:
            self._whole[path] = "" in self._names.get(path, ()) or (path.parent != path and self._is_whole(path.parent))
        return self._whole[path]

    # Folders are still walked, so that the same conftest files load as in a full run.
    def pytest_ignore_collect(self, collection_path: Path, config: pytest.Config) -> bool | None:
        if collection_path.suffix != ".py" or collection_path in self._names or self._is_whole(collection_path):
            return None
        patterns = config.getini("python_files")
        if config.getoption("doctestmodules", False) or any(fnmatch(collection_path.name, p) for p in patterns):
            self.cut = True
            return True
        return None

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: pytest.Collector, name: str) -> list[pytest.Item] | None:
        path = collector.path
        return [] if self._affected and not (name in self._words.get(path, ()) or self._is_whole(path)) else None

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        kept: list[pytest.Item] = []
        dropped: list[pytest.Item] = []
        for item in items:
            (kept if self._wants(item) else dropped).append(item)
        if dropped:
            self.cut = True
            items[:] = kept
            config.hook.pytest_deselected(items=dropped)
        if self._affected:
            ranks = {path: rank for rank, path in enumerate(self._names)}
            items.sort(key=lambda item: ranks.get(item.path, len(ranks)))

    def _wants(self, item: pytest.Item) -> bool:
        if self._is_whole(item.path):
            return True
        names = self._names.get(item.path, ())
        name = item.nodeid.partition("::")[2]
        steps = name.partition("[")[0].split("::")
        return name in names or any("::".join(steps[:depth]) in names for depth in range(1, len(steps) + 1))
