"""New tests that the user asked to see fail. Only the stop hook excuses them; `check`, `eval` and CI still stop."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...analysis.functions import bodies
from ...model.finding import Finding
from ...model.results import file_of
from ...model.situation import Situation, TierView
from ...model.verdict import Verdict
from ...model.wording import some
from ...rules.flaky import function_of
from ...store import runs
from ...vcs.interface import Repository
from .. import signals
from ..advancing.recording import checked_reason
from ..project import Project


def declare(start: str, tests: Sequence[str], reason: str | None) -> signals.Signal:
    reason, project = checked_reason(reason), Project.at(start)
    project.protocol  # noqa: B018  (outside a gated project this is the error)
    runs.expect(str(project.root), [test.replace(os.sep, "/").removeprefix("./") for test in tests], reason)
    return signals.blank(
        f"expected to fail in this run, if new: {some(list(tests), 10)}",
        exit_code=0,
        notes=["the user is told at the stop; `check` and CI still say STOP"],
    )


def excuse(
    verdict: Verdict, expected: Mapping[str, str], situation: Situation, repository: Repository, began: str | None
) -> tuple[Verdict, dict[str, str], list[str]]:
    """The verdict without the declared failures; their reasons by test; and the declared tests that are not new."""
    views = {view.name: view for view in situation.tiers}
    excused: dict[Finding, str] = {}
    refused = []
    for finding in verdict.findings:
        name = next((name for name in expected if _names(name, finding.subject)), None)
        if finding.metric == "test_failed" and name is not None:
            function = _function(views[finding.tier], finding.subject)
            if _is_new(views[finding.tier], function, repository, began):
                excused[finding] = expected[name]
            else:
                refused.append(function)
    kept = [finding for finding in verdict.findings if finding not in excused]
    # The pass rate of a tier falls by its new failures alone.
    explained = {f.tier for f in excused} - {f.tier for f in kept if f.metric == "test_failed"}
    kept = [finding for finding in kept if not (finding.metric == "pass_rate" and finding.tier in explained)]
    reasons = {_function(views[finding.tier], finding.subject): reason for finding, reason in excused.items()}
    return replace(verdict, findings=tuple(kept)), reasons, list(dict.fromkeys(refused))


def _names(name: str, subject: str) -> bool:
    return subject == name or subject.startswith((f"{name}::", f"{name}[", f"{name} ("))


def _function(view: TierView, subject: str) -> str:
    return subject if view.tier.pytest is None else function_of(subject)


def _is_new(view: TierView, function: str, repository: Repository, began: str | None) -> bool:
    """`function` is a file where that failed to import, and is then new only if it held no test before."""
    earlier = {*view.marks.inventory, *view.replay.passed, *view.replay.broken}
    earlier.update(name for names in view.suite.moved.values() for name in names)
    if function in earlier or any(name.startswith((f"{function}::", f"{function}/")) for name in earlier):
        return False
    path = view.from_root(file_of(function))
    source = repository.read(began, [path]).get(path) if began and path else None
    return source is None or ("::" in function and function.partition("::")[2] not in bodies(source))
