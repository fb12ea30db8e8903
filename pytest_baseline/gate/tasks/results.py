"""The outcomes of the last run, test by test. They are kept only while there is a task, as its evidence."""

from __future__ import annotations

from typing import NamedTuple

from ...measure.rerunning.trials import Outcomes
from ...model.change import Layout
from ...model.inventory import case_key
from ...model.results import FAILING, file_of
from ...model.situation import Situation, TierView
from ...model.task import Criterion, Evidence
from ...model.wording import plural, some
from ...store import local, plain, task_state
from ...store.tree import Tree, is_gate_file


class Case(NamedTuple):
    tier: str
    function: str
    case: str
    file: str  # from the root
    status: str  # "known skip" for what the baseline has as skipped too
    message: str

    def is_named(self, name: str) -> bool:
        """By its own id, or by the function, class, file or folder that holds it."""
        for function in {self.function, self.file + self.function.removeprefix(file_of(self.function))}:
            if name in (function, function + self.case) or function.startswith((f"{name}::", f"{name.rstrip('/')}/")):
                return True
            if function == file_of(function) and self.status != "passed" and name.startswith(f"{function}::"):
                return True  # its module did not load
        return False


class Kept(NamedTuple):
    run: tuple[float, str]  # when it was sealed, and on what
    cases: list[Case]
    layouts: dict[str, Layout]

    def named(self, name: str) -> list[Case]:
        return [case for case in self.cases if case.is_named(name)]


def work_id(tree: Tree) -> str:
    """What evidence is bound to: the tree, less the gate's files, which accepting a finding changes."""
    return tree._replace(files={path: file for path, file in tree.files.items() if not is_gate_file(path)}).id


def keep(root: str, sealed: float, tree: Tree, situation: Situation) -> None:
    cases = [tuple(case) for view in situation.tiers for case in _cases(view)]
    layouts = {view.name: plain.dump(view.run.layout) for view in situation.tiers if view.run.layout}
    local.save(root, task_state.RESULTS, ((sealed, work_id(tree)), cases, layouts), precious=True)


def recall(root: str, sealed: float, tree: Tree) -> Kept | None:
    kept = local.load(root, task_state.RESULTS)
    if not kept or kept[0] != (sealed, work_id(tree)):
        return None
    layouts = {name: plain.load(Layout, each) for name, each in kept[2].items()}
    return Kept(kept[0], list(map(Case._make, kept[1])), layouts)


def evidence(kept: Kept, criterion: Criterion) -> Evidence:
    """A test that did not run proves nothing. Only a skip that the baseline has may sit among the named tests."""
    passed: set[Case] = set()
    for name in criterion.tests:
        cases = kept.named(name)
        if failing := [case for case in cases if case.status in FAILING]:
            tests = some([case.function + case.case for case in failing])
            return Evidence("unmet", f"failing: {tests}", failing[0].message)
        skipped = [case for case in cases if case.status == "skipped"]
        if skipped or not any(case.status == "passed" for case in cases):
            tests = some([case.function + case.case for case in skipped or cases])
            return Evidence("unmet", f"skipped: {tests}" if cases else f"no test ran under the name {name}")
        passed.update(case for case in cases if case.status == "passed")
    return Evidence("met", f"{plural(len(passed), 'test')} passed")


def _cases(view: TierView) -> list[Case]:
    outcomes, cases = Outcomes.of(view.results), []
    for file in outcomes.unloaded:
        outcomes.cases[file] = {"": "error" if file in outcomes.import_errors else "skipped"}
    for function, statuses in outcomes.cases.items():
        file = view.from_root(file_of(function)) or file_of(function)
        for case, status in statuses.items():
            known = status == view.known.get(function, {}).get(case_key(case)) == "skipped"
            failure = outcomes.failures.get((function, case)) or outcomes.unloaded.get(function)
            message = failure.message.partition("\n")[0] if failure else ""
            cases.append(Case(view.name, function, case, file, "known skip" if known else status, message))
    return cases
