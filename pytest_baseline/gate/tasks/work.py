"""What has been done since a task began: the changed files, and all that was accepted on the way."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ...measure.origin import changed_file, fingerprint, since_origin
from ...model.change import Diff
from ...model.errors import GateError
from ...model.names import BASELINE, PROTOCOL
from ...model.task import ChangedFile
from ...store import accepted, baseline_file, local, task_state
from ...store.tree import Tree
from ..binding.scanning import scan
from ..observing.reference import since
from ..project import Project
from ..runs.ruling import files_at

if TYPE_CHECKING:
    from ...store.task_state import Task


@dataclass
class Work:
    project: Project
    task: Task
    tree: Tree
    reference: str | None
    diff: Diff
    gate_files: dict[str, bytes]  # as they were at the start
    ignored: dict[str, bytes]  # the fingerprints of protected paths that source control ignores

    @classmethod
    def of(cls, project: Project, task: Task) -> Work:
        origin, tree = local.load(str(project.root), task_state.ORIGIN), scan(project)
        if origin is None:
            raise GateError("the record of the task's start is lost; abandon it, and start it again with --adopt")
        # A first commit that was made since holds the task's own work.
        reference = since(project.repository, task["start"]) if origin["based"] else None
        revision = reference.revision if reference else None
        diff = since_origin(project.repository, tree, revision, origin["files"])
        return cls(project, task, tree, revision, diff, origin["gate"], origin["ignored"])

    @property
    def root(self) -> str:
        return str(self.project.root)

    @cached_property
    def files(self) -> list[ChangedFile]:
        """The protocol is a file like any other. The baseline and the accepted records are not edited by hand."""
        diff = self.diff
        files = [changed_file(path, kind, diff.old(path), diff.new(path)) for path, kind in diff.changed.items()]
        for path, before in self.ignored.items():
            if (after := fingerprint(self.project.root / path)) != before and not self._is_seen(path):
                files.append(ChangedFile(path, "added" if not before else "modified" if after else "deleted", 0, 0))
        now, brought = self.project.protocol_text, self._at_reference.get(PROTOCOL)
        protocol = changed_file(PROTOCOL, "modified", self.gate_files.get(PROTOCOL), now)
        return files + [protocol] * bool((protocol.added or protocol.removed) and now != brought)

    def _is_seen(self, path: str) -> bool:
        return any(f"{each}/".startswith(path.rstrip("/") + "/") for each in self.diff.changed)

    def accepted(self) -> Iterator[dict[str, str]]:
        def row(what: str, subject: str, reason: str, date: str, by: str = "") -> dict[str, str]:
            return {"what": what, "subject": subject, "reason": reason, "date": date, "by": by}

        for amendment in self.task["amendments"]:
            yield row("contract_loosened", **amendment)
        known = {*accepted.parse(self.gate_files).values(), *accepted.parse(self._at_reference).values()}
        for record in accepted.load(self.project.root).values():
            if record not in known:
                yield row(
                    record.metric, f"{record.tier} {record.subject}".strip(), record.reason, record.date, record.by
                )
        earlier = []
        for files in (self.gate_files, self._at_reference):
            with suppress(GateError, KeyError):
                same = files[BASELINE] == self.project.baseline_text
                earlier.append(self.project.baseline if same else baseline_file.parse(files[BASELINE]))
        latest = max(earlier, key=lambda baseline: baseline.number, default=self.project.baseline)
        for entry in reversed(self.project.baseline.entries_since(latest)):
            yield row("baseline", f"{entry.id}: {entry.changes}", entry.reason, entry.date)

    @cached_property
    def _at_reference(self) -> dict[str, bytes]:
        """The gate's files that came with the reference revision, which are not the task's doing."""
        return files_at(self.project.repository, self.reference) if self.reference else {}
