"""Judges a run by the gate's files as they stood at its start, so that the agent cannot clear its own findings."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ...model.errors import GateError
from ...model.names import ACCEPTED, BASELINE, PROTOCOL
from ...rules.judge import judge
from ...rules.review import Target, review
from ...store import accepted, baseline_file, protocol_file, runs
from ...vcs.interface import Repository
from ..binding.sealing import sealed
from ..observing.observation import observe
from ..observing.reference import since
from ..project import Project
from ..request import Request
from ..signalling.attempts import carried
from ..signalling.reporting import signal_of
from ..signals import Signal
from .expected import excuse

if TYPE_CHECKING:
    from ...store.runs import Run


def measure(run: Run, expected: Mapping[str, str]) -> Signal:
    """The tests run once. The verdict that is sealed is that of `check`; the one returned is the run's."""
    project = Project.at(run["root"])
    files = _ruling_files(run, project.repository)
    unchanged = files == runs.files_now(run["root"])
    observation = observe(project, project.baseline, Request(reuse=True))
    situation = observation.situation
    verdict = judge(situation)
    signal = sealed(observation, signal_of(observation, verdict))
    target = None if unchanged else _target(files)
    if not (target or expected):
        return signal
    if target:
        verdict = review(situation, target)
        findings = [
            replace(f, message=f.message.replace("this branch accepts", "accepted during this run:", 1))
            for f in verdict.findings
        ]
        verdict = replace(verdict, findings=tuple(findings))
    baseline = (target and target.baseline) or situation.baseline
    verdict, excused, refused = excuse(
        verdict, expected, replace(situation, baseline=baseline), project.repository, run["start"]["revision"]
    )
    signal = carried(signal_of(replace(observation, situation=replace(situation, baseline=baseline)), verdict), signal)
    return signal | {"expected_to_fail": excused, "not_new": refused}


def files_at(repository: Repository, revision: str) -> dict[str, bytes]:
    records = [name for name in repository.listing(revision, ACCEPTED) if name.endswith(".toml")]
    return dict(repository.read(revision, [PROTOCOL, BASELINE, *records]))


def advises(files: Mapping[str, bytes]) -> bool:
    target = _target(files)
    return bool(target and target.protocol and target.protocol.policy.mode == "advise")


def _ruling_files(run: Run, repository: Repository) -> Mapping[str, bytes]:
    """Where a pull or another branch has brought other files, those rule: they are not the agent's doing."""
    reference, before = since(repository, run["start"]), run["reference"]
    if reference and before and reference.revision != before:
        with suppress(GateError):
            if (brought := files_at(repository, reference.revision)) != files_at(repository, before):
                return brought
    # If the copy from the start was lost, the start's revision stands in for it.
    revision = run["start"]["revision"]
    return runs.files_at_start(run) or (files_at(repository, revision) if revision else {})


def _target(files: Mapping[str, bytes]) -> Target | None:
    """None for files that were absent or broken, which must not keep the change that mends them from being judged."""
    try:
        baseline = baseline_file.parse(files[BASELINE])
        target = Target(baseline, protocol_file.parse(files[PROTOCOL]), tuple(accepted.parse(files).values()))
    except (GateError, KeyError):
        return None
    return target if baseline.imported is None else None
