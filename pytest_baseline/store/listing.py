"""Which paths make up the working tree, with the stamps that prove it without asking source control again."""

from __future__ import annotations

import os
import re
from collections.abc import Collection
from hashlib import blake2b
from typing import NamedTuple

from ..model.names import LOCAL
from .stamps import UNTRUSTED, Stamp, settled, stamp

# What tools leave behind, in projects that do not ignore it.
LITTER = re.compile(
    rf"(^|/)({re.escape(LOCAL)}|__pycache__|\.(pytest|mypy|ruff)_cache|\.hypothesis|\.tox|\.nox|\.venv|node_modules"
    r"|htmlcov|\.coverage(\.[^/]*)?|\.testmondata[^/]*|\.[^/]*\.part)(/|$)"
)
_METADATA = (".git", ".hg", ".svn")

Folders = dict[str, tuple[Stamp, bytes]]  # each with a digest of the names in it


class Listing(NamedTuple):
    paths: list[str]  # sorted; some may be absent from the disk
    terms: object  # all else that they depend on
    made_ns: int
    # These are None where source control offers no proof.
    state: dict[str, Stamp] | None = None  # its own files, and the ignore rules
    folders: Folders | None = None  # wherever a new file could appear
    ignored: list[str] | None = None

    def confirmed(self, root: str, since_ns: int) -> Listing | None:
        """None unless it still holds. Saving a file by a rename touches its folder, but leaves the names there."""
        if self.state is None or self.folders is None:
            return None
        if any(stamp(f"{root}/{path}") != taken for path, taken in self.state.items()):
            return None
        touched: Folders = {}
        for folder, (before, names) in self.folders.items():
            if (taken := stamp(f"{root}/{folder}")) != before:
                if _names(_entries(root, folder)) != names:
                    return None
                touched[folder] = settled(taken, since_ns), names
        return self._replace(folders=self.folders | touched) if touched else self


def folders_in(root: str, left_out: Collection[str], holding: Collection[str], since_ns: int) -> Folders:
    """`since_ns` is from before source control was asked. Folders that are `holding` files are never left out."""
    found, pending = {}, [""]
    while pending:
        folder = pending.pop()
        entries = _entries(root, folder)
        taken = settled(stamp(f"{root}/{folder}"), since_ns)
        # A folder that changed meanwhile may hold a name which source control did not see.
        found[folder] = taken, b"" if taken == UNTRUSTED else _names(entries)
        for name in (entry[:-1] for entry in entries if entry[-1] == "/"):
            path = f"{folder}/{name}" if folder else name
            if path in holding or not (path in left_out or name in _METADATA):
                pending.append(path)
    return found


def _entries(root: str, folder: str) -> list[str]:
    """Without litter. A folder's name ends in a slash."""
    try:
        with os.scandir(f"{root}/{folder}") as entries:
            return [e.name + "/" * e.is_dir(follow_symlinks=False) for e in entries if not LITTER.match(e.name)]
    except OSError:  # source control sees nothing there either
        return []


def _names(entries: list[str]) -> bytes:
    return blake2b(os.fsencode("\0".join(sorted(entries))), digest_size=16).digest()
