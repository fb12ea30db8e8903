"""Which files count towards coverage, by coverage.py's rules."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from coverage.files import GlobMatcher, find_python_files, prep_patterns


class Scope:
    """Built from the fields of the model's CoverageScope."""

    def __init__(self, settings: Mapping[str, list[str]], *, namespaces: bool) -> None:
        self.source = [os.path.realpath(path) for path in settings["source"]]
        self._namespaces = namespaces
        self._omit = GlobMatcher(prep_patterns(settings["omit"]))
        self._include = GlobMatcher(prep_patterns(settings["include"])) if settings["include"] else None

    def files(self, executed: Iterable[str] = ()) -> set[str]:
        """The source's importable files, run or not, and whatever else ran inside it."""
        found = {path for path in executed if os.path.isfile(path) and self._holds(path)}
        for path in self.source:
            found.update(find_python_files(path, self._namespaces) if os.path.isdir(path) else [path])
        return set(filter(self._counts, filter(os.path.isfile, found)))

    def loose_files(self) -> set[str]:
        """Files in a package's subfolders that lack an `__init__.py`. coverage.py overlooks those that never ran."""
        folders = [path for path in self.source if os.path.isdir(path) and path != os.path.realpath(".")]
        return {path for folder in folders for path in find_python_files(folder, True) if self._counts(path)}

    def _holds(self, path: str) -> bool:
        tails = [path[len(root) :] for root in self.source if (path + os.sep).startswith(root + os.sep)]
        return any("-packages" + os.sep not in tail and ".baseline" not in tail for tail in tails)

    def _counts(self, path: str) -> bool:
        return not self._omit.match(path) and (not self._include or self._include.match(path))
