"""The last tree that was PROCEED: a list of its files, and copies of those that source control cannot give back."""

from __future__ import annotations

import marshal
import os
import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import NamedTuple

from ..model.errors import GateError
from . import local
from .tree import digest_of
from .versions import LARGEST, Version

NAME = "good.db"
MOST_BYTES = 500_000_000
_WAIT_SECONDS = 10
_SET_UP = """
PRAGMA auto_vacuum = FULL;
CREATE TABLE IF NOT EXISTS tree (key TEXT, checksum INTEGER, listing BLOB);
CREATE TABLE IF NOT EXISTS copies (digest BLOB, mode INTEGER, content BLOB);
CREATE INDEX IF NOT EXISTS digests ON copies (digest);
"""


class GoodTree(NamedTuple):
    id: str
    time: float
    revision: str | None  # has the files that are not copied
    checked_out: str | None
    files: dict[str, bytes]  # each with its digest
    links: dict[str, str]
    spared: list[str]  # ignored files and folders, and declared outputs


class Damaged(GateError):
    pass


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection

    def holds(self, key: str) -> bool:
        return bool(self._sql.execute("SELECT 1 FROM tree WHERE key = ?", (key,)).fetchone())

    def load(self) -> GoodTree | None:
        for checksum, listing in self._sql.execute("SELECT checksum, listing FROM tree").fetchall():
            if not isinstance(listing, bytes) or zlib.crc32(listing) != checksum:
                raise sqlite3.DatabaseError("a wrong checksum")
            return GoodTree(*marshal.loads(listing))
        return None

    def copy_of(self, digest: bytes) -> Version | None:
        for row in self._sql.execute("SELECT content, mode FROM copies WHERE digest = ?", (digest,)).fetchall():
            if digest_of((copy := Version(*row)).content, executable=copy.executable) == digest:
                return copy
            self._drop([digest])
            self._sql.execute("UPDATE tree SET key = ''")  # so that the next PROCEED copies it again
        return None

    def save(
        self, key: str, tree: GoodTree, sizes: Mapping[bytes, int], read: Callable[[bytes], Version | None]
    ) -> None:
        """Reads only the versions in `sizes` that are not held yet. Past the limit, the largest are left out."""
        wanted = _within_limit(sizes)
        self._sql.execute("DELETE FROM tree")  # takes the lock
        held = {digest for (digest,) in self._sql.execute("SELECT digest FROM copies")}
        self._drop(held.difference(wanted))
        new = ((digest, read(digest)) for digest in wanted if digest not in held)
        rows = ((digest, copy.mode, copy.content) for digest, copy in new if copy)
        self._sql.executemany("INSERT INTO copies VALUES (?, ?, ?)", rows)
        listing = marshal.dumps(tuple(tree), 2)  # without shared references, which take long to find
        self._sql.execute("INSERT INTO tree VALUES (?, ?, ?)", (key, zlib.crc32(listing), listing))

    def _drop(self, digests: Collection[bytes]) -> None:
        self._sql.executemany("DELETE FROM copies WHERE digest = ?", ((digest,) for digest in digests))


@contextmanager
def opened(root: str) -> Iterator[Store]:
    """One transaction. A damaged file is deleted."""
    path = local.place(root, NAME)
    local.place(root, f"{NAME}-journal")
    if not os.path.exists(path):
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))  # it holds the user's files
    try:
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as connection, connection:
            # A killed process still leaves the journal. Only a power cut can damage the file.
            connection.execute("PRAGMA synchronous = OFF")
            if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'digests'").fetchone():
                connection.executescript(_SET_UP)
            yield Store(connection)
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
            raise GateError(f"{path}: {error}") from None  # full, busy or read-only
        local.discard(path)
        raise Damaged(f"{path} was damaged, and is deleted; the next `eval` that is PROCEED keeps its tree") from None


def _within_limit(sizes: Mapping[bytes, int]) -> Collection[bytes]:
    wanted = {digest: size for digest, size in sizes.items() if size <= LARGEST}
    if (excess := sum(wanted.values()) - MOST_BYTES) > 0:
        for digest in sorted(wanted, key=wanted.__getitem__, reverse=True):
            if excess > 0:
                excess -= wanted.pop(digest)
    return wanted
