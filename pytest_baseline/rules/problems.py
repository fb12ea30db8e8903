"""What kept a tier from being measured. It never counts as a pass."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding, note
from ..model.situation import Situation, TierView
from ..model.wording import some


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    snapshot, baseline = situation.snapshot, situation.baseline
    if snapshot.narrowed:
        yield Finding("partial_run", "", "command line", f"{snapshot.narrowed} narrowed the run")
    if snapshot.edited_meanwhile:
        files = some(list(snapshot.edited_meanwhile))
        yield Finding("not_measured", "", "working tree", f"{files} changed while the tests ran")
    if baseline.imported is not None:
        yield Finding("not_measured", "", baseline.id, "it holds counts but no test names; `update` records them")
    for name in snapshot.deferred:
        yield note("not_measured", name, f'not run, since it has when = "{situation.protocol.tiers[name].when}"')
    for view in situation.tiers:
        for problem in view.run.problems:
            yield Finding(problem.metric, view.name, problem.subject, problem.message, log=problem.log)
        if not view.run.problems:
            yield from _absent_figures(view)
        if not view.environment and baseline.imported is None and not view.tier.manual:
            yield note("not_measured", view.name, f"{baseline.id} has no figures for this tier yet")
        elif view.environment and not view.native:
            message = f"{view.run.environment} is not recorded, so it is compared with {view.environment}"
            yield note("not_measured", view.name, message)


def _absent_figures(view: TierView) -> Iterator[Finding]:
    """A step that the protocol no longer has is the policy rule's to report."""
    before, now = view.marks.coverage, view.run.coverage
    if before and (view.tier.pytest is not None or view.tier.coverage_report):
        if not now:
            yield Finding("not_measured", view.name, "coverage", "no source was found; set `source` for the tier")
        elif before.branches_valid and now.branches_valid is None:
            message = "the baseline has branch coverage, and this run has none"
            yield Finding("not_measured", view.name, "branches", message, evidence="off")
