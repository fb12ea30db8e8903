"""Runs of a tier's tests on mixtures of two revisions, each in a scratch tree of its own."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from importlib.resources import files
from pathlib import Path

from ...analysis.replaying.adapting import RUNTIME
from ...analysis.replaying.crossing import Crossing
from ...analysis.sides import START_UP
from ...model.protocol import Tier
from ...model.results import FAILING, Failure, Results, Status, file_of
from ..probing.pytest_run import run_pytest
from ..workspace import Workspace
from .scratch import Overlay, build_tree

_RUNTIME_FOLDER = ".baseline-replay"


@dataclass
class Outcomes:
    """One status for each case, with its subtests and its teardown counted in."""

    cases: dict[str, dict[str, Status]] = field(default_factory=dict)
    failures: dict[tuple[str, str], Failure] = field(default_factory=dict)
    unloaded: dict[str, Failure] = field(default_factory=dict)  # modules that failed to import, or skipped themselves
    import_errors: set[str] = field(default_factory=set)  # those of them that failed
    problem: str = ""

    @classmethod
    def of(cls, results: Results, problem: str = "") -> Outcomes:
        found = cls({function: dict(cases) for function, cases in results.cases.items()}, problem=problem)
        for function, part, status in results.unpassed():
            failure = results.failures.get(function + part, Failure(status))
            cases = found.cases.get(function)
            if cases is None:
                found.unloaded[file_of(function)] = failure
                found.import_errors.update([file_of(function)] if status in FAILING else ())
            elif part in cases or status in FAILING:
                case = part if part in cases else max(filter(part.startswith, cases), key=len, default=part)
                cases[case] = status
                found.failures.setdefault((function, case), failure)
        return found

    def status(self, function: str, case: str) -> Status | None:
        """Where ids differ from run to run, a case fares as its whole function does. None if it did not run."""
        cases = self.cases.get(function, {})
        if case in cases:
            return cases[case]
        return next((status for status in cases.values() if status in FAILING), next(iter(cases.values()), None))

    def fails(self, function: str, case: str) -> bool:
        return self.status(function, case) in FAILING


class Trials:
    """A fresh tree for every run leaves no bytecode or output of one for the next to pick up."""

    def __init__(self, workspace: Workspace, tier: Tier, crossing: Crossing) -> None:
        self.workspace, self.tier, self.crossing = workspace, tier, crossing
        self.strict: Outcomes | None = None  # the run whose import errors made later runs forgiving

    def crossed(self, select: Sequence[str] | None) -> Outcomes:
        """The tests of one revision on the product of the other."""
        found = self._run(self.tier, self._crossed_files(), select)
        if found.import_errors and self.strict is None:
            self.strict = found
            found = self._run(self.tier, self._crossed_files(), select)
        for key, failure in found.failures.items():
            cause = self.strict and self.strict.unloaded.get(file_of(key[0]))
            if cause and "NameError" in failure.message:
                found.failures[key] = cause
        found.cases = {self.crossing.original(function): cases for function, cases in found.cases.items()}
        found.failures = {(self.crossing.original(key[0]), key[1]): each for key, each in found.failures.items()}
        return found

    def old(self, select: Sequence[str] | None) -> Outcomes:
        """The reference revision as it was."""
        diff = self.crossing.sides.diff
        return self._run(self.tier, {path: diff.old(path) for path in diff.changed}, select)

    def new(self, tier: Tier, select: Sequence[str]) -> Outcomes:
        """The working tree as it is, which shows whether a test can run in a scratch tree at all."""
        return self._run(tier, {}, select)

    def from_cwd(self, selectors: Iterable[str]) -> list[str]:
        cwd = self.crossing.sides.layout.cwd
        return [posixpath.relpath(file_of(each), cwd) + each.removeprefix(file_of(each)) for each in selectors]

    def from_root(self, function: str) -> tuple[str, str]:
        """A function's file, and its name in there."""
        file, _, name = function.partition("::")
        return posixpath.normpath(posixpath.join(self.crossing.sides.layout.cwd, file)), name

    def _crossed_files(self) -> Overlay:
        runtime = (files("pytest_baseline") / "probe" / "renamed.py").read_text(encoding="utf-8")
        tables = f"\nglobals().update({asdict(self.crossing.renames)!a})\n"
        return {
            **self.crossing.files(forgiving=self.strict is not None),
            f"{_RUNTIME_FOLDER}/{RUNTIME}.py": (runtime + tables).encode(),
        }

    def _run(self, tier: Tier, overlay: Overlay, select: Sequence[str] | None) -> Outcomes:
        tree = self.workspace.scratch(tier)
        present = self.crossing.sides.diff.new
        overlay = {path: data for path, data in overlay.items() if data != present(path)}
        roots = [*self.crossing.import_roots, _RUNTIME_FOLDER]
        if start_up := [path for path in overlay if posixpath.basename(path) in START_UP]:
            # Python imports these before the probe can put the scratch tree first, so the tree's have to shadow them.
            overlay |= {path: overlay[path] or b"" for path in start_up}
            first = [str(tree / folder) for folder in (*map(posixpath.dirname, start_up), *roots)]
            rest = filter(None, [self.workspace.environment(tier).get("PYTHONPATH")])
            tier = replace(tier, env={**tier.env, "PYTHONPATH": os.pathsep.join([*first, *rest])})
        build_tree(self.workspace.repository(), tree, overlay)
        run = run_pytest(self.workspace, tier, select=select, tree=tree, import_roots=roots)
        return self._at_home(Outcomes.of(run.results, run.problem), tree)

    def _at_home(self, found: Outcomes, tree: Path) -> Outcomes:
        """Ids and messages that hold the scratch tree's path get the root's."""

        def home(text: str) -> str:
            return text.replace(str(tree), str(self.workspace.root))

        return Outcomes(
            {function: {home(case): each for case, each in cases.items()} for function, cases in found.cases.items()},
            {
                (function, home(case)): each._replace(message=home(each.message))
                for (function, case), each in found.failures.items()
            },
            {file: each._replace(message=home(each.message)) for file, each in found.unloaded.items()},
            found.import_errors,
            home(found.problem),
        )
