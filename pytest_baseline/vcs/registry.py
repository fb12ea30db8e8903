"""Choose the adapter for a working tree."""

from __future__ import annotations

from pathlib import Path

from ..hookspecs import hooks
from . import fossil, git, mercurial, plain, subversion
from .interface import Repository


def repository(root: Path) -> Repository:
    """The source control at `root`. The adapter remembers its answers: ask for a new one after the tree changes."""
    found: Repository = hooks(git, mercurial, subversion, fossil, plain).baseline_repository(root=root)
    return found
