"""Unites coverage records, so that a line counts once however many of them list it."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path

from ..model.figures import Coverage, FileLines
from .folder import Folder
from .reader import WHOLE_FILE, CoveredFile, Tally


class _File:
    def __init__(self) -> None:
        self.covered: set[int] = set()
        self.lines: set[int] = set()
        self.statements: dict[Hashable, Tally] = {}
        self.branches: dict[Hashable, Tally] = {}

    def add(self, record: CoveredFile) -> None:
        self.lines.update(record.lines)
        self.covered.update(line for line, covered in record.lines.items() if covered)
        for ours, theirs in ((self.statements, record.statements), (self.branches, record.branches)):
            for place, (covered, valid) in theirs.items():
                known = ours.get(place, (0, 0))
                ours[place] = max(known[0], covered), max(known[1], valid)

    def figures(self) -> list[int]:
        detailed = self.lines and self.statements.keys() <= {WHOLE_FILE}
        lines = (len(self.covered), len(self.lines)) if detailed else _total(self.statements)
        return [*lines, *_total(self.branches)]


def unite(reports: Iterable[Iterable[CoveredFile | Coverage]], base: Path) -> tuple[Coverage, Mapping[str, FileLines]]:
    folder = Folder(base)
    files: dict[str, _File] = defaultdict(_File)
    unlisted = []
    for report in reports:
        own: set[str] = set()
        stated, overlaps = None, False
        for record in report:
            if isinstance(record, Coverage):
                stated = record
                continue
            path = _locate(record, folder)
            overlaps |= path in files and path not in own
            own.add(path)
            files[path].add(record)
        # A report's totals can hold more than it lists (jest's branches), which only counts once.
        if stated and not overlaps:
            listed = _add(files[path].figures() for path in own)
            unlisted.append([0 if said is None else said - seen for said, seen in zip(stated[:4], listed, strict=True)])
    covered, valid, taken, branches = _add([*unlisted, *(file.figures() for file in files.values())])
    # No branches at all means that they were not measured, which must not read as 100%.
    coverage = Coverage(covered, valid, taken, branches) if branches else Coverage(covered, valid)
    return coverage, {
        path: FileLines(frozenset(file.covered), frozenset(file.lines - file.covered))
        for path, file in files.items()
        if file.lines
    }


def _add(figures: Iterable[list[int]]) -> list[int]:
    return [sum(column) for column in zip([0, 0, 0, 0], *figures, strict=True)]


def _total(places: Mapping[Hashable, Tally]) -> Tally:
    """Formats name places by different types of key, which cannot be matched: the fullest account stands."""
    accounts: dict[type, Tally] = {}
    for place, (covered, valid) in places.items():
        known = accounts.get(type(place), (0, 0))
        accounts[type(place)] = known[0] + covered, known[1] + valid
    return max(accounts.values(), key=lambda tally: tally[::-1], default=(0, 0))


def _locate(record: CoveredFile, folder: Folder) -> str:
    candidates = [folder.shorten(os.path.join(root, record.path)) for root in record.roots]
    present = (path for path in candidates if os.path.isfile(folder.path / path))
    return next(present, candidates[0] if len(candidates) == 1 else folder.shorten(record.path))
