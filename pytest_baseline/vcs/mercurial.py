"""Mercurial, with named branches, bookmarks and subrepositories."""

from __future__ import annotations

import io
import os
import tempfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from ..hookspecs import hookimpl
from ..model.errors import GateError
from ..model.paths import folders_of
from .interface import Reference
from .program import Program, checked
from .roots import system_at
from .walk import Walk, walk
from .walked import Walked

MAIN_BOOKMARKS = ("@", "main", "master")


class Mercurial(Walked):
    name = "Mercurial"

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._hg = Program(("hg",), root, {"HGPLAIN": "1", "HGPLAINEXCEPT": None})

    @cached_property
    def _checkout(self) -> list[str]:
        """Asked for only when needed, since each start of `hg` takes a tenth of a second."""
        return self._hg.fields("log", "-r", ".", "-T", r"{node}\0{activebookmark}\0")

    def revision(self) -> str | None:
        node = self._checkout[0]
        return node if node.strip("0") else None

    def reference(self, target: str | None = None) -> Reference | None:
        if (node := self.revision()) is None:
            return None
        main = " + ".join(f"present(bookmark({_quoted(name)}))" for name in MAIN_BOOKMARKS)
        if self._checkout[1] not in ("", *MAIN_BOOKMARKS) and self._select(main):
            default = main
        else:
            default = "" if self._hg.lines("branch") == ["default"] else "present(branch('literal:default'))"
        if target is None:
            # On the default branch, what is public stands for the upstream.
            base = self._select(f"max(::parents() and ::({default or 'public()'}))")
            return Reference(base[0], not default) if base else Reference(node, True)
        if not self._select(f"present({_quoted(checked(target))})"):
            raise GateError(f"The revision {target} is not in this clone. Run: hg pull")
        if not (base := self._select(f"max(::parents() and ::{_quoted(target)})")):
            raise GateError(f"This work and {target} share no history. Name the branch that it started from.")
        return Reference(base[0], not default)

    def history(self, path: str, limit: int) -> Sequence[str]:
        return self._select(f"limit(reverse(::. and file({_quoted('path:' + path)})), {limit})")

    def _survey(self) -> Walk:
        tracked = self._hg.fields("files", "--subrepos", "--print0", allow=(1,))
        ignored = set(self._hg.fields("status", "--ignored", "--no-status", "--subrepos", "--print0"))
        # Mercurial lists ignored files only; it has to be asked whether a rule matches their folders.
        if folders := folders_of(*ignored) - {""}:
            said = os.fsdecode(self._about(sorted(folders), "debugignore")).splitlines()
            ignored.update(line.removesuffix(" is ignored") + "/" for line in said if line.endswith(" is ignored"))
        return walk(self.root, tracked, ignored.__contains__)

    def _list(self, revision: str) -> Collection[str]:
        return self._hg.fields("files", "-r", revision, "--subrepos", "--print0", allow=(1,))

    def _suspects(self, revision: str) -> Iterable[str]:
        return self._hg.fields("status", "--rev", revision, "-mr", "--no-status", "--subrepos", "--print0")

    def _read(self, revision: str, paths: Sequence[str]) -> Mapping[str, bytes]:
        stream = io.BytesIO(
            self._about(
                paths, "cat", "-r", revision, "--decode", "-T", r"{data|count} {path|relpath|slashpath}\n{data}"
            )
        )
        content = {}
        while header := stream.readline():
            size, _, path = header[:-1].partition(b" ")
            content[os.fsdecode(path)] = stream.read(int(size))
        return content

    def _select(self, revset: str) -> list[str]:
        return self._hg.lines("log", "-r", revset, "-T", r"{node}\n")

    def _about(self, paths: Sequence[str], *args: str) -> bytes:
        """Run a command on more paths than a command line holds."""
        with tempfile.TemporaryDirectory() as folder:
            listed = Path(folder, "paths")
            listed.write_bytes(os.fsencode("\0".join(f"path:{path}" for path in paths)))
            return self._hg.output(*args, f"listfile0:{listed}")


def _quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


@hookimpl
def baseline_repository(root: Path) -> Mercurial | None:
    return Mercurial(root) if system_at(str(root)) == Mercurial.name else None
