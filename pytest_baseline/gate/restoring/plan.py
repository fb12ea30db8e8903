"""The swaps that take the working tree back to the kept one."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...model.errors import GateError
from ...model.names import ACCEPTED, BASELINE
from ...store import baseline_file, tree, versions
from ...store.good_tree import GoodTree, Store
from ...store.undo import Swap
from ...store.versions import Version
from ..binding.scanning import scan
from ..project import Project
from .keeping import links_in
from .recall import recall


class Plan(NamedTuple):
    swaps: dict[str, Swap]
    left: dict[str, str]  # what differs and stays, and why
    notes: list[str]


def plan(project: Project, store: Store, good: GoodTree) -> Plan:
    root, now = project.root, scan(project)
    present = _entries({path: file.digest for path, file in now.files.items()}, links_in(root, now))
    wanted, spared = _entries(good.files, good.links), set(good.spared)
    paths = {path for path, _ in present.items() ^ wanted.items()}
    # What was ignored then is no new file, though an edit of the ignore rules makes it look like one.
    paths = {path for path in paths if path in wanted or not (path in spared or _is_under(path, spared))}
    recalled, result = recall(store, good, project.repository, sorted(paths)), Plan({}, {}, [])
    if _has_advanced(project, recalled.get(BASELINE)):
        paths -= {path for path in paths if path == BASELINE or path.startswith(ACCEPTED + "/")}
        result.notes.append(f"{BASELINE} and {ACCEPTED}/ stay, or {project.baseline.id} would be issued twice")
    new = {path.casefold(): path for path in paths - wanted.keys()}
    for path in sorted(paths):
        try:
            before, after = versions.at(root, path), recalled.get(path)
            # Where the file system ignores letter case, a file that was only respelled answers to its old name too.
            if before and path not in present and path.casefold() in new:
                before = before if (root / path).name in os.listdir((root / path).parent) else None
            if path in wanted and not after:
                if not (before and wanted[path] == tree.digest_of(before.content, executable=before.executable)):
                    result.left[path] = "no copy of it was kept, and source control does not have that version"
            elif not versions.same(before, after):
                result.swaps[path] = Swap(before, _with_rights_of(before, after))
        except versions.Unfit as error:
            result.left[path] = str(error)
    for path, why in blocked(root, result.swaps).items():
        result.left[path] = why
        del result.swaps[path]
    return result


def blocked(root: Path, swaps: Mapping[str, Swap]) -> dict[str, str]:
    """The files that cannot be written without destroying something that is not saved."""
    going, found = {path for path, swap in swaps.items() if swap.after is None}, {}
    for path in swaps.keys() - going:
        if other := versions.obstacle(root, path):
            if other not in going:
                found[path] = f"{other} is in its way"
        elif (root / path).is_dir() and not (root / path).is_symlink():
            within = (file for file in (root / path).rglob("*") if file.is_symlink() or not file.is_dir())
            if any(file.relative_to(root).as_posix() not in going for file in within):
                found[path] = "a folder with other files is in its place"
    return found


def _entries(files: Mapping[str, bytes], links: Mapping[str, str]) -> dict[str, bytes | str]:
    """Source control may still list the files of a folder that has become a link."""
    entries: dict[str, bytes | str] = {**files, **links}
    return {path: entry for path, entry in entries.items() if not _is_under(path, links)}


def _is_under(path: str, folders: Collection[str]) -> bool:
    while folders and (path := path.rpartition("/")[0]):
        if path in folders:
            return True
    return False


def _has_advanced(project: Project, earlier: Version | None) -> bool:
    with suppress(GateError):
        return bool(earlier and project.baseline.number > baseline_file.parse(earlier.content).number)
    return False


def _with_rights_of(before: Version | None, after: Version | None) -> Version | None:
    """A file that is private now stays private."""
    if not (before and after) or before.is_link or after.is_link:
        return after
    rights = before.mode & ~0o111
    return after._replace(mode=rights | (0o100 | (rights & 0o044) >> 2 if after.executable else 0))
