"""What source control says of the project: the reference revision, and the gate's files there."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property

from ...measure.difference import difference
from ...model.baseline import Baseline
from ...model.change import Diff
from ...model.errors import GateError
from ...model.finding import Acceptance
from ...model.names import ACCEPTED, BASELINE, PROTOCOL
from ...model.protocol import Protocol
from ...store import accepted, baseline_file, protocol_file, runs
from ...store.tree import Tree
from ..project import Project
from .reference import reference_of


class Past:
    def __init__(self, project: Project, tree: Tree, target: str | None) -> None:
        self._project, self._tree, self._repository = project, tree, project.repository
        self.start = runs.start(str(project.root))
        reference = reference_of(self._repository, target)
        if target and reference is None:
            raise GateError(f"--ref needs history, and this {self._repository.name} working tree has none")
        self.revision = reference.revision if reference else None
        self.on_default_branch = reference.on_default_branch if reference else True
        self.diff = difference(self._repository, tree, self.revision)
        files = self._repository.read(self.revision, [BASELINE, PROTOCOL]) if self.revision else {}
        self.baseline: Baseline | None = None
        self.protocol: Protocol | None = None
        # A file that was committed broken must not keep the change that mends it from being judged.
        with suppress(GateError, KeyError):
            unchanged = files[BASELINE] == project.baseline_text
            self.baseline = project.baseline if unchanged else baseline_file.parse(files[BASELINE])
        with suppress(GateError, KeyError):
            self.protocol = protocol_file.parse(files[PROTOCOL])

    def accepted(self) -> tuple[Acceptance, ...]:
        assert self.revision
        names = self._repository.listing(self.revision, ACCEPTED)
        records: list[Acceptance] = []
        for name, content in self._repository.read(self.revision, names).items():
            with suppress(GateError):
                records += accepted.parse({name: content}).values()
        return tuple(records)

    @cached_property
    def origin(self) -> Diff | None:
        """The tree beside the revision that last wrote the baseline, where tests renamed since have their old names."""
        revisions = self._repository.history(BASELINE, 1) if self.revision else ()
        return difference(self._repository, self._tree, revisions[0]) if revisions else None
