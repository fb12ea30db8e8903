"""A task's origin: the tree at its start, held as the files in which that differed from the reference revision.

So what a pull or a rebase brings to the reference revision is not the task's change.
"""

from __future__ import annotations

import os
from collections import Counter
from difflib import SequenceMatcher
from hashlib import blake2b
from pathlib import Path

from ..model.change import Diff, Kind
from ..model.task import ChangedFile
from ..store.listing import LITTER
from ..store.tree import Tree, is_gate_file
from ..vcs.interface import Repository
from .difference import difference

Origin = dict[str, tuple[bytes, bytes | None] | None]  # digest and content by path; None for a file that was absent

LARGEST, IN_ALL = 2_000_000, 100_000_000  # bytes of content that are kept
_MOST_ALIGNED = 5000  # lines; aligning more can take minutes


def capture(repository: Repository, tree: Tree, reference: str | None, since: str | None) -> Origin:
    """The tree as it is, or else as it was at the revision `since`."""
    now = difference(repository, tree, reference)
    paths, read = set(now.changed if reference else _work(tree)), now.new
    if since:
        then = difference(repository, tree, since)
        paths, read = set() if since == reference else paths | then.changed.keys(), then.old
    origin: Origin = {}
    room = IN_ALL
    for path in sorted(paths):
        content = read(path)
        if since and content == now.old(path):
            continue
        kept = content if content and len(content) <= min(room, LARGEST) else None
        origin[path], room = None if content is None else (_digest(content), kept), room - len(kept or b"")
    return origin


def since_origin(repository: Repository, tree: Tree, reference: str | None, origin: Origin) -> Diff:
    """An old file that was too large to keep reads as empty."""
    base = difference(repository, tree, reference)
    changed: dict[str, Kind] = dict(base.changed if reference else dict.fromkeys(_work(tree), "added"))
    for path, before in origin.items():
        content = base.new(path)
        if (None if content is None else _digest(content)) == (before and before[0]):
            changed.pop(path, None)
        else:
            changed[path] = "added" if before is None else "deleted" if content is None else "modified"

    def old(path: str) -> bytes | None:
        if path not in changed:
            return base.new(path)
        if changed[path] == "added":
            return None
        before = origin.get(path)
        return before[1] or b"" if before else base.old(path)

    return Diff(base.files, dict(sorted(changed.items())), old, base.new)


def fingerprint(path: Path) -> bytes | None:
    """Of an ignored file or folder, which no tree holds. A large file counts by its size and time."""
    if not path.exists():
        return None
    hasher = blake2b(digest_size=16)
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file() and not LITTER.search(name := file.relative_to(path).as_posix()):
            stat = file.stat()
            content = file.read_bytes() if stat.st_size <= LARGEST else b"%d %d" % (stat.st_size, stat.st_mtime_ns)
            hasher.update(os.fsencode(name) + _digest(content))
    return hasher.digest()


def changed_file(path: str, kind: Kind, old: bytes | None, new: bytes | None) -> ChangedFile:
    """A binary file has no lines, and line ends do not count."""
    before, after = ([] if b"\0" in (text or b"") else (text or b"").splitlines() for text in (old, new))
    if min(len(before), len(after)) > _MOST_ALIGNED:
        same = (Counter(before) & Counter(after)).total()
    else:
        same = sum(block.size for block in SequenceMatcher(None, before, after).get_matching_blocks())
    return ChangedFile(path, kind, len(after) - same, len(before) - same)


def _work(tree: Tree) -> list[str]:
    return [path for path in tree.files if not is_gate_file(path)]


def _digest(content: bytes) -> bytes:
    return blake2b(content, digest_size=16).digest()
