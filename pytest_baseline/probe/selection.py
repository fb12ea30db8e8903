"""Keeps only the wanted tests of those that the tier's own arguments collect."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatch
from pathlib import Path

import pytest

from .job import Job

_TOLD_OF_DESELECTED = ("pytest_collection_modifyitems", "pytest_itemcollected", "pytest_deselected")
_INDIFFERENT = ("_pytest.", f"{__package__}.")


class Selection:
    """`wanted` holds folders, files, classes, functions or cases. `cut` tells whether any test was left out."""

    def __init__(self, wanted: Sequence[str]) -> None:
        self.cut = False
        self._names: dict[Path, set[str]] = {}
        for entry in wanted:
            path, _, name = entry.partition("::")
            self._names.setdefault(Path(os.path.abspath(path)), set()).add(name)
        self._whole: dict[Path, bool] = {}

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

    def _wants(self, item: pytest.Item) -> bool:
        if self._is_whole(item.path):
            return True
        names = self._names.get(item.path, ())
        name = item.nodeid.partition("::")[2]
        steps = name.partition("[")[0].split("::")
        return name in names or any("::".join(steps[:depth]) in names for depth in range(1, len(steps) + 1))


class AffectedSelection(Selection):
    """Spends no time on what is not wanted, and runs the files in the order given. `code` lists Python files."""

    def __init__(self, wanted: Sequence[str], root: str, code: Iterable[str]) -> None:
        super().__init__(wanted)
        self._words = {path: set(re.findall(r"\w+", " ".join(names))) for path, names in self._names.items()}
        conftests = [Path(root, path) for path in code if os.path.basename(path) == "conftest.py"]
        self._entered = {*self._names, *(folder for path in (*self._names, *conftests) for folder in path.parents)}
        self._makes_all = False

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        """The plugin behind `--new-first` would write out the id of every test in the suite."""
        session.config.pluginmanager.set_blocked("nfplugin")

    def pytest_ignore_collect(self, collection_path: Path, config: pytest.Config) -> bool | None:
        return None if collection_path in self._entered or self._is_whole(collection_path) else True

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        """A plugin may take a test that was never made for a deleted one: syrupy then deletes its snapshots."""
        hooks = (each for name in _TOLD_OF_DESELECTED for each in getattr(collector.config.hook, name).get_hookimpls())
        self._makes_all = any(not str(each.function.__module__).startswith(_INDIFFERENT) for each in hooks)

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: pytest.Collector, name: str) -> list[pytest.Item] | None:
        wanted = self._makes_all or name in self._words.get(collector.path, ()) or self._is_whole(collector.path)
        return None if wanted else []

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        super().pytest_collection_modifyitems(config, items)
        ranks = {path: rank for rank, path in enumerate(self._names)}
        items.sort(key=lambda item: ranks.get(item.path, len(ranks)))


def selection(job: Job) -> Selection | None:
    if job.select is None:
        return None
    if job.keepers is None:
        return Selection(job.select)
    return AffectedSelection(job.select, job.root, job.keepers)
