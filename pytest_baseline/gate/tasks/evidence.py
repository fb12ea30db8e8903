"""Each criterion's evidence. It is bound to the tree and to the run of the gate that it went with."""

from __future__ import annotations

from ...analysis.sides import Sides
from ...measure import logs, tiers
from ...measure.rerunning.prove import fail_there, on_old_code
from ...measure.shell import commands
from ...measure.workspace import Workspace
from ...model.protocol import Tier
from ...model.task import Contract, Criterion, Evidence
from ...model.wording import some
from ...store import local, task_state
from . import results
from .results import Kept
from .work import Work

_STALE = Evidence("stale", "the evidence is from before the last change")
_OPEN = Evidence("open", "it has not been tried yet")


def gather(work: Work, contract: Contract, kept: Kept | None, workspace: Workspace | None) -> dict[str, Evidence]:
    """By the criterion's name. Nothing is run without a `workspace`; with one, all that is not known to be met."""
    stored, found = local.load(work.root, task_state.EVIDENCE) or {}, {}
    for criterion in contract.criteria:
        run, *earlier = stored.get(criterion.key, (None,))
        known = Evidence(*earlier) if kept and run == kept.run else _STALE if run else _OPEN
        if criterion.attest:
            known = _attested(work, criterion)
        elif kept and known.state != "met":
            tested = results.evidence(kept, criterion) if criterion.tests else None
            if tested and not (tested.state == "met" and criterion.fails_before):
                known = tested
            elif workspace and tested:
                known = _fails_before(work, workspace, kept, criterion, tested)
            elif workspace:
                known = _command(workspace, criterion)
            if workspace:
                stored[criterion.key] = (kept.run, *known)
        found[criterion.name] = known
    if workspace:
        local.save(work.root, task_state.EVIDENCE, stored, precious=True)
    return found


def _attested(work: Work, criterion: Criterion) -> Evidence:
    word = work.task["attested"].get(criterion.key)
    if not word:
        return Evidence("open", "no person has attested it")
    if word["work"] != results.work_id(work.tree):
        return Evidence("stale", f"{word['by']} attested it before the last change")
    return Evidence("met", f"attested by {word['by']} on {word['date']}: {word['reason']}")


def _command(workspace: Workspace, criterion: Criterion) -> Evidence:
    tier = Tier(f"task-{criterion.name}", test=criterion.command, timeout=criterion.timeout)
    step = commands.run(workspace, tier, "test")
    if not step.failed:
        return Evidence("met", "the command exited 0")
    words = logs.last_words(step.log)
    return Evidence("unmet", f"the command {step.exit}" + f": {words}" * bool(words), logs.quoted(step.log))


def _fails_before(work: Work, workspace: Workspace, kept: Kept, criterion: Criterion, tested: Evidence) -> Evidence:
    cases = [case for name in criterion.tests for case in kept.named(name) if case.status == "passed"]
    fails: dict[str, bool] = {}
    for name, layout in kept.layouts.items():
        if functions := sorted({case.function for case in cases if case.tier == name}):
            tier = work.project.protocol.tiers[name]
            with tiers.prepared(workspace, tier) as problems:
                if not problems:
                    fails |= fail_there(on_old_code(workspace, tier, Sides(work.diff, layout)), functions)
    if failing := [function for function in fails if fails[function]]:
        return Evidence("met", f"{tested.detail}; failing on the old code: {some(failing)}")
    if fails:
        return Evidence("unmet", f"passing on the old code too, so no proof of a fix: {some(list(fails))}")
    return Evidence(
        "unmet", "the tests could not be run on the old code, which needs a pytest tier that runs in a copy"
    )
