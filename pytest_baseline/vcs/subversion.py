"""Subversion. A revision is a place and a number, such as `^/trunk@12`.

The checked-out revision is read from the working copy's pristine files; every other needs the server.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, unquote

from ..hookspecs import hookimpl
from ..model.errors import GateError
from .interface import Reference
from .paths import is_file
from .program import Program, checked
from .roots import system_at
from .walk import Walk, walk
from .walked import Walked

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

UNTRACKED = ("unversioned", "ignored", "external")


class Entry(NamedTuple):
    state: str
    base: int | None  # None for what the checked-out revision does not hold


class Subversion(Walked):
    name = "Subversion"

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._svn = Program(("svn",), root)
        self._place = self._xml("info").findtext("entry/relative-url", "")

    def revision(self) -> str | None:
        # A commit brings only the committed files up to date, so the root's own number lags.
        number = max(entry.base or 0 for entry in self._entries.values())
        return f"{self._place}@{number}" if number else None

    def reference(self, target: str | None = None) -> Reference | None:
        if (own := self.revision()) is None:
            return None
        on_branch = "/branches/" in self._place
        if target is None:
            start = self._branch_point() if on_branch else None
            return Reference(start, False) if start else Reference(own, True)
        if number := re.fullmatch(r"r?(\d+)", checked(target)):
            self._xml("info", "-r", number[1])
            return Reference(f"{self._place}@{number[1]}", not on_branch)
        for candidate in (own, self._branch_point()):
            if candidate and unquote(candidate.rpartition("@")[0]).endswith("/" + target.strip("^/")):
                return Reference(candidate, not on_branch)
        raise GateError(f"This working copy did not branch from {target}. Name its source, or a revision number.")

    def history(self, path: str, limit: int) -> Sequence[str]:
        if (entry := self._entries.get(path)) is None or entry.base is None:
            return []
        log = self._xml("log", "--quiet", "--stop-on-copy", f"--limit={limit}", "--", path + "@BASE")
        return [f"{self._place}@{item.get('revision')}" for item in log.iter("logentry")]

    @cached_property
    def _entries(self) -> Mapping[str, Entry]:
        return self._status()

    def _status(self) -> dict[str, Entry]:
        entries = {}
        for item in self._xml("status", "--verbose", "--no-ignore").iter("entry"):
            status = item[0].attrib
            in_base = status.get("revision", "-1") != "-1"
            entry = Entry(status["item"], int(status["revision"]) if in_base else None)
            if status["item"] == "replaced":
                entry = entry._replace(base=0)
            entries[Path(item.attrib["path"]).as_posix()] = entry
        return entries

    def _survey(self) -> Walk:
        entries = self._status()
        tracked = [
            path for path, entry in entries.items() if entry.state not in UNTRACKED and is_file(self.root / path)
        ]
        ignored = {path for path, entry in entries.items() if entry.state == "ignored"}
        # The status does not look inside unversioned folders, where inherited rules hold too.
        inherited = [
            (Path(target.attrib["path"]), pattern)
            for target in self._xml("propget", "--recursive", "svn:global-ignores")
            for pattern in target.findtext("property", "").split()
        ]

        def ignores(path: str) -> bool:
            file = self.root / path
            return path.rstrip("/") in ignored or any(
                fnmatchcase(file.name, pattern) and file.is_relative_to(self.root / at) for at, pattern in inherited
            )

        return walk(self.root, tracked, ignores)

    def _list(self, revision: str) -> Collection[str]:
        if revision != self.revision():
            listed = self._xml("list", "--recursive", revision).iter("entry")
            return [item.findtext("name", "") for item in listed if item.get("kind") == "file"]
        # The status does not say whether something that is gone was a file.
        infos = self._xml("info", "--recursive", "--include-externals").iter("entry")
        files = (Path(item.attrib["path"]).as_posix() for item in infos if item.get("kind") == "file")
        return [path for path in files if path in self._entries and self._entries[path].base is not None]

    def _suspects(self, revision: str) -> Iterable[str]:
        yield from (path for path, entry in self._entries.items() if entry.state != "normal")
        if revision != (own := self.revision()):
            old = self._xml("info", revision).findtext("entry/url", "")
            for item in self._xml("diff", "--summarize", f"--old={revision}", f"--new={own}").iter("path"):
                yield unquote(item.text or "").removeprefix(unquote(old) + "/")

    def _read(self, revision: str, paths: Sequence[str]) -> Mapping[str, bytes]:
        place, _, number = revision.rpartition("@")
        is_own = revision == self.revision()
        content = {}
        for path in paths:
            is_pristine = is_own and self._entries[path].state != "replaced"
            target = f"{path}@BASE" if is_pristine else f"{place.rstrip('/')}/{quote(path)}@{number}"
            content[path] = self._svn.output("cat", "--non-interactive", "--", target)
        return content

    def _branch_point(self) -> str | None:
        """What this branch was copied from, at the last revision that has been merged from there."""
        log = self._xml("log", "--verbose", "--stop-on-copy", "-r", "1:BASE", "--limit=1")
        here = unquote(self._place)[1:] + "/"
        for copy in log.iter("path"):
            if "copyfrom-path" in copy.attrib and here.startswith(f"{copy.text}/"):
                source = (copy.attrib["copyfrom-path"] + here.removeprefix(copy.text or "")).rstrip("/")
                merged = self._xml("proplist", "--verbose").findtext(".//property[@name='svn:mergeinfo']", "")
                ranges = dict(line.rsplit(":", 1) for line in merged.splitlines()).get(source, "")
                # A single revision is a cherry-pick, and so is a range that leaves a gap.
                start, first = int(copy.attrib["copyfrom-rev"]), re.match(r"(\d+)-(\d+)", ranges)
                is_sync = first and int(first[1]) <= int(log[0].attrib["revision"]) + 1
                return f"^{quote(source)}@{max(start, int(first[2])) if first and is_sync else start}"
        return None

    def _xml(self, command: str, *args: str) -> Element:
        from xml.etree.ElementTree import fromstring

        return fromstring(self._svn.output(command, "--xml", "--non-interactive", *args))


@hookimpl
def baseline_repository(root: Path) -> Subversion | None:
    return Subversion(root) if system_at(str(root)) == Subversion.name else None
