"""Fossil. Its SQL shell answers in one process what its other commands answer a file at a time."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from ..hookspecs import hookimpl
from ..model.errors import GateError
from .interface import Reference
from .paths import on_disk
from .program import Program, checked
from .roots import system_at
from .walk import Walk, walk
from .walked import Walked

CHECKOUT = "(SELECT value + 0 FROM vvar WHERE name = 'checkout')"
SHA1_LENGTH = 40


class Fossil(Walked):
    name = "Fossil"

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._fossil = Program(("fossil",), root)
        # `fossil init` makes a check-in of its own, which holds no file.
        self._checkout = self._value("uuid", f"blob WHERE rid = {CHECKOUT} AND EXISTS (SELECT 1 FROM mlink)")

    def revision(self) -> str | None:
        return self._checkout

    def reference(self, target: str | None = None) -> Reference | None:
        if self._checkout is None:
            return None
        default = self._setting("main-branch") or "trunk"
        on_default = self._fossil.lines("branch", "current") == [default]
        if target is None:
            base = None if on_default else self._merge_base(default)
            return Reference(base, False) if base else Reference(self._checkout, True)
        if base := self._merge_base(checked(target)):
            return Reference(base, on_default)
        raise GateError(f"This repository has no merge base with {target}. Check the name, or run: fossil pull")

    def history(self, path: str, limit: int) -> Sequence[str]:
        source = f"""blob JOIN event ON objid = rid WHERE rid IN ({_ancestors(CHECKOUT)})
            AND rid IN (SELECT mid FROM mlink JOIN filename USING (fnid) WHERE name = {_quoted(path)})
            ORDER BY event.mtime DESC, rid DESC LIMIT {limit}"""
        return self._column("uuid", source)

    def _merge_base(self, target: str) -> str | None:
        ours = f"{CHECKOUT} UNION SELECT merge FROM vmerge WHERE id = 0"
        theirs = f"symbolic_name_to_rid({_quoted(target)})"
        source = f"""blob JOIN event ON objid = rid WHERE rid IN ({_ancestors(ours)}) AND rid IN ({_ancestors(theirs)})
            ORDER BY event.mtime DESC, rid DESC LIMIT 1"""
        return self._value("uuid", source)

    def _survey(self) -> Walk:
        words = re.findall(r"""'([^']*)'|"([^"]*)"|([^,\s]+)""", self._setting("ignore-glob") or "")
        globs = ["".join(word) for word in words]
        tracked = self._column("pathname", f"vfile WHERE vid = {CHECKOUT} AND NOT deleted")
        return walk(self.root, tracked, lambda path: any(fnmatchcase(path.rstrip("/"), glob) for glob in globs))

    def _list(self, revision: str) -> Collection[str]:
        return self._column("filename", _files_of(revision))

    def _suspects(self, revision: str) -> Iterable[str]:
        for name, digest in self._rows(("filename", "uuid"), _files_of(revision)):
            file = self.root / os.fsdecode(name)
            algorithm = "sha1" if len(digest) == SHA1_LENGTH else "sha3_256"
            if not file.is_file() or hashlib.new(algorithm, on_disk(file)).hexdigest() != digest.decode():
                yield os.fsdecode(name)

    def _read(self, revision: str, paths: Sequence[str]) -> Mapping[str, bytes]:
        source = f"{_files_of(revision)} WHERE filename IN ({', '.join(map(_quoted, paths))})"
        return {os.fsdecode(name): data for name, data in self._rows(("filename", "content(uuid)"), source)}

    def _setting(self, name: str) -> str | None:
        if (versioned := self.root / ".fossil-settings" / name).is_file():
            return versioned.read_text("utf-8-sig", "surrogateescape").strip()
        where = f"WHERE name = {_quoted(name)}"
        return self._value("value", f"config {where}") or self._value("value", f"global_config {where}")

    def _value(self, column: str, source: str) -> str | None:
        return next(iter(self._column(column, source)), None)

    def _column(self, column: str, source: str) -> list[str]:
        return [os.fsdecode(value) for (value,) in self._rows((column,), source)]

    def _rows(self, columns: Sequence[str], source: str) -> list[list[bytes]]:
        """Values travel as hexadecimal, so that no name or content needs quoting."""
        query = f".bail on\n.mode list\nSELECT {', '.join(f'hex({column})' for column in columns)} FROM {source};\n"
        output = self._fossil.output("sql", "--readonly", stdin=query.encode())
        return [[bytes.fromhex(value) for value in line.split("|")] for line in output.decode().splitlines()]


def _ancestors(start: str) -> str:
    return f"WITH RECURSIVE up(id) AS (SELECT {start} UNION SELECT pid FROM plink, up WHERE cid = id) SELECT id FROM up"


def _files_of(revision: str) -> str:
    return f"files_of_checkin({_quoted(revision)})"


def _quoted(text: str) -> str:
    return f"CAST(x'{os.fsencode(text).hex()}' AS TEXT)"


@hookimpl
def baseline_repository(root: Path) -> Fossil | None:
    return Fossil(root) if system_at(str(root)) == Fossil.name else None
