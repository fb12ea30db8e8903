"""Choose the adapter for a working tree."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path

from ..hookspecs import hooks
from .interface import Repository
from .roots import system_at

_ADAPTERS = {"Git": ".git", "Mercurial": ".mercurial", "Subversion": ".subversion", "Fossil": ".fossil"}


def repository(root: Path) -> Repository:
    """The source control at `root`. The adapter remembers its answers: ask for a new one after the tree changes."""
    built_in = import_module(_ADAPTERS.get(system_at(str(root)) or "", ".plain"), __package__)
    found: Repository = hooks(built_in).baseline_repository(root=root)
    return found
