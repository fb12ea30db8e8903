"""The content of the working tree, which a verdict is bound to."""

from __future__ import annotations

import os
import re
import stat
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from ..model.names import ACCEPTED, BASELINE, PROTOCOL
from ..model.protocol import Protocol
from .listing import Listing
from .stamps import ABSENT, UNTRUSTED, Stamp, settled, stamp

CODE = (
    *(".py", ".pyx", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".vue", ".svelte", ".go", ".rs"),
    *(".java", ".kt", ".cs", ".ex", ".exs", ".rb", ".php", ".c", ".h", ".cpp", ".sh"),
)
_VARIABLE = re.compile(rb"""(?:environ(?:\.get)?|[gG]etenv|LookupEnv|\.env|env::var(?:_os)?)[.(\[]\s*["']?(\w+)""")
_CHUNK = 1 << 20


class File(NamedTuple):
    stamp: Stamp
    digest: bytes
    variables: tuple[str, ...]  # environment variables that its code names
    is_link: bool  # the stamp and the digest are then those of its target


class Tree(NamedTuple):
    files: dict[str, File]
    listing: Listing
    id: str
    absent: list[str]  # listed, but deleted or a link that leads nowhere
    unsettled: set[str]  # so new that their stamps prove nothing

    def differences(self, other: Tree) -> list[str]:
        if self.files == other.files:
            return []
        mine, theirs = self.files, other.files
        edited = (path for path, file in mine.items() if path in theirs and theirs[path].digest != file.digest)
        return sorted([*edited, *(mine.keys() ^ theirs.keys())])

    def is_edited(self, root: str, path: str) -> bool:
        """Whether this is one of its files, and no longer has the same content."""
        return path in self.files and _content(f"{root}/{path}")[0] != self.files[path].digest


def changes_between(before: Tree, after: Tree) -> list[str]:
    """The files that differ, and the code that was written to: an edit that was undone may have been tested."""
    if before.files == after.files:
        return []
    code = (path for path in before.files.keys() & after.files.keys() if path.endswith(CODE))
    return before.differences(after) or sorted(p for p in code if before.files[p].stamp != after.files[p].stamp)


def is_gate_file(path: str) -> bool:
    return path in (BASELINE, PROTOCOL) or path.startswith(ACCEPTED + "/")


def scan(root: str, listing: Listing, last: Tree | None, started_ns: int) -> Tree:
    """Hashes only the files whose stamps have changed since the `last` scan."""
    known, doubted = (last.files, last.unsettled) if last else ({}, set())
    files, absent, unsettled, prefix = {}, [], set(), f"{root}/"
    for path in listing.paths:
        taken = stamp(prefix + path)
        if (file := known.get(path)) and file.stamp == taken and path not in doubted:
            files[path] = file
        elif taken == ABSENT:
            absent.append(path)
        else:
            files[path] = File(taken, *_content(prefix + path), os.path.islink(prefix + path))
            if settled(taken, started_ns) == UNTRUSTED:
                unsettled.add(path)
    if last and files == known:
        return Tree(known, listing, last.id, absent, unsettled)
    content = os.fsencode("\0".join([*files, ""])) + b"".join([file.digest for file in files.values()])
    return Tree(files, listing, blake2b(content, digest_size=16).hexdigest(), absent, unsettled)


def output_paths(root: Path, protocol: Protocol) -> set[str]:
    """The reports and artifacts on disk that tiers declare."""
    found: set[str] = set()
    for tier in protocol.tiers.values():
        for pattern in (*tier.test_report, *tier.coverage_report, *tier.lint_report, *tier.artifacts):
            found.update(os.path.relpath(path, root).replace(os.sep, "/") for path in matches(root / tier.cwd, pattern))
    return {path for path in found if path != "." and not is_gate_file(path)}


def matches(folder: Path, pattern: str) -> list[Path]:
    if (folder / pattern).exists():
        return [folder / pattern]
    # Unlike glob's, pathlib's `**` enters no link, which could lead in a circle, or to one report twice. Before
    # Python 3.13 it takes `**` only as a whole name, and finds no files with it.
    parts = [part if part == "**" else re.sub(r"\*+", "*", part) for part in pattern.split("/")]
    return sorted(folder.glob("/".join(parts) + "/*" * (parts[-1] == "**")))


def digest_of(content: bytes, *, executable: bool) -> bytes:
    """What a scan gives for a regular file."""
    return blake2b((b"x" if executable else b"-") + content, digest_size=16).digest()


def _content(path: str) -> tuple[bytes, tuple[str, ...]]:
    hasher, variables = blake2b(digest_size=16), set()
    try:
        mode = os.stat(path).st_mode
        hasher.update(b"x" if mode & stat.S_IXUSR else b"-")
        if not stat.S_ISREG(mode):
            hasher.update(os.fsencode(os.path.realpath(path)))
            return hasher.digest(), ()
        with open(path, "rb", buffering=0) as file:
            while chunk := file.read(_CHUNK):
                hasher.update(chunk)
                if path.endswith(CODE) and (b"env" in chunk or b"Env" in chunk):
                    variables.update(_VARIABLE.findall(chunk))
    except OSError as error:
        hasher.update(str(error.errno).encode())
    return hasher.digest(), tuple(name.decode() for name in variables)
