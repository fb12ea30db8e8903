"""The pluggy hooks through which built-in and third-party extensions alike join the gate.

A package joins with an entry point in the group `pytest_baseline`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from .formats.reader import Reader
    from .model.finding import Finding
    from .model.proposal import Proposal
    from .model.situation import Situation
    from .vcs.interface import Repository

PROJECT = "pytest_baseline"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


class Hooks:
    @hookspec
    def baseline_report_reader(self) -> Reader[Any]:
        """A reader for one format of test, coverage or lint report."""
        raise NotImplementedError

    @hookspec(firstresult=True)
    def baseline_repository(self, root: Path) -> Repository | None:
        """An adapter for the source control at `root`, if it is this one."""

    @hookspec
    def baseline_detect_tiers(self, root: Path, files: Sequence[str]) -> Proposal | None:
        """The tiers of one stack that the project's files show."""

    @hookspec
    def baseline_findings(self, situation: Situation) -> Iterable[Finding]:
        """One rule. It must be pure."""
        raise NotImplementedError


@cache
def _installed() -> tuple[object, ...]:
    manager = pluggy.PluginManager(PROJECT)
    manager.load_setuptools_entrypoints(PROJECT)
    return tuple(plugin for _, plugin in manager.list_name_plugin())


def hooks(*built_in: object) -> pluggy.HookRelay:
    """The hooks of the given built-in modules and of installed extensions, which are called first."""
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    for plugin in (*reversed(built_in), *_installed()):
        manager.register(plugin)
    return manager.hook
