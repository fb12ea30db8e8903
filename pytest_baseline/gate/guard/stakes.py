"""What is at stake when a file is changed or removed. Each method raises `Concern` if the person must be asked."""

from __future__ import annotations

import os
import re
from functools import cached_property

from ...model.names import ACCEPTED, BASELINE, PROTOCOL
from ...vcs import git_glance
from ...vcs.roots import MARKERS
from .guarded import Guarded
from .position import UNKNOWN, Position, under

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ...vcs.interface import Repository

HISTORIES = {marker for markers in MARKERS.values() for marker in markers}
# These are no one's work, even in a project that forgot to ignore them.
CACHES = {"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".tox", ".nox", ".venv", "node_modules"}
_LEFTOVERS = (".pyc", ".pyo", ".orig", ".rej", ".DS_Store", ".egg-info", ".coverage")
_MOST_GLANCES = 10  # each starts a process, where the adapter answers for all paths at once
_PATCHED = r"(?m)^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |(?:---|\+\+\+) (?:[ab]/)?|rename \w+ )([^\t\r\n]+)"


class Concern(Exception):
    """Its text follows "this would"."""


class Stakes(Position):
    _glances = 0

    def change(self, name: str, *, through_link: bool = True) -> None:
        path = self.path(name)
        if UNKNOWN in path:
            what = "one of the gate's files" * (not {BASELINE, PROTOCOL, ACCEPTED}.isdisjoint(path.split("/")))
            what = what or ("" if path.startswith(UNKNOWN) else self._guarded.at(path))
        else:
            what = self._guarded.at(path) or (self._guarded.at(os.path.realpath(path)) if through_link else "")
        if what:
            raise Concern(f"change {what} ({self._shown(path)})")

    def change_all(self, name: str) -> None:
        """A file, or a folder with all that is in it."""
        self.change(name, through_link=False)
        path = self.path(name)
        if not os.path.islink(path) and (what := self._guarded.within(path)):
            raise Concern(f"change {what} (in {self._shown(path)})")

    def patch(self, text: str) -> None:
        for name in re.findall(_PATCHED, text):
            self.change(name.strip())

    def remove(self, name: str) -> None:
        """A file that is named singly. A new one is most often the agent's own scratch file, so it may go."""
        if self._is_disposable(path := self.path(name)):
            return
        self.change(name, through_link=False)
        if path in self.swept:
            self.wipe(name)
        elif under(path, self.root) and os.path.isfile(path) and not self._shows(git_glance.is_unmodified, path):
            revision = self._repository.revision()
            if revision and self._repository.changed(revision).get(self._shown(path)) == "modified":
                raise Concern(f"delete {self._shown(path)}, which has uncommitted changes")

    def wipe(self, name: str) -> None:
        """Removal by the folder or in bulk."""
        if self._is_disposable(path := self.path(name)):
            return
        if UNKNOWN in path:
            known = os.path.dirname(path.partition(UNKNOWN)[0])
            if not known or known == self.root:
                raise Concern("delete files whose names are not known until it runs")
            if under(known, self.root):
                self.wipe(known)
            return
        shown = self._shown(path)
        if under(self.root, path):
            raise Concern("delete the whole working tree")
        self.change_all(name)
        if under(path, self.root) and any(under(landing, path) for landing in self.moved):
            raise Concern(f"delete {shown}, with the files that it has just moved there")
        if not under(path, self.root) or not os.path.exists(path):
            return
        if shown.partition("/")[0] in HISTORIES and not shown.endswith(".lock"):
            raise Concern(f"delete source control's own files ({shown})")
        if self._shows(git_glance.is_ignored, path):
            return
        files = (file for file in self._files if f"{file}/".startswith(f"{shown}/"))
        if not all(self._is_disposable(os.path.join(self.root, file)) for file in files):
            raise Concern(f"delete {shown}, which is not ignored and may hold uncommitted work")

    def _shows(self, glance: Callable[[str, str], bool], path: str) -> bool:
        self._glances += 1
        return self._glances <= _MOST_GLANCES and glance(self.root, path)

    def _is_disposable(self, path: str) -> bool:
        parts = self._shown(path).split("/") if under(path, self.root) else [os.path.basename(path)]
        return not under(self.root, path) and any(part in CACHES or part.endswith(_LEFTOVERS) for part in parts)

    def _shown(self, path: str) -> str:
        inside = path[len(self.root) + 1 :] if under(path, self.root) else path
        return inside.replace(os.sep, "/").replace(UNKNOWN, "...") or "."

    @cached_property
    def _guarded(self) -> Guarded:
        return Guarded(self.root)

    @cached_property
    def _files(self) -> Sequence[str]:
        return self._repository.files()

    @cached_property
    def _repository(self) -> Repository:
        from pathlib import Path

        from ...vcs.registry import repository

        return repository(Path(self.root))
