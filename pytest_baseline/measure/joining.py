"""Joins the snapshots of several CI jobs into what one run would have measured."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..model.measured import Measured, Saved
from ..model.protocol import Tier
from ..model.results import FAILING, Results
from ..model.snapshot import Problem, TierRun
from ..model.wording import some
from .probing.tallies import united, with_tallies
from .tiers import environment_of


def join(tier: Tier, jobs: Sequence[Saved], content: str, reference: str | None) -> Measured:
    jobs = sorted((job for job in jobs if tier.name in job.tiers), key=lambda job: job.shard or (1, 1))
    runs = [job.tiers[tier.name].run for job in jobs]
    if fault := _fault(tier, jobs, runs, content):
        return Measured(TierRun(environment_of(tier), problems=(Problem("run_incomplete", "shards", fault),)))
    problems = tuple(dict.fromkeys(problem for run in runs for problem in run.problems))
    if tier.pytest is None or len(jobs) == 1:
        # Each job runs a tier that its tests need. A pass in one must not hide a failure in another.
        job = max(jobs, key=lambda job: len(_failing(job.tiers[tier.name].run)))
        run, replay, timing = job.tiers[tier.name]
        if any(not _failing(other) <= _failing(run) for other in runs):
            problems += (Problem("run_incomplete", "shards", "different tests failed in the jobs that ran this tier"),)
        return Measured(replace(run, problems=problems), replay if job.reference == reference else None, timing)

    results = Results.joined([run.results for run in runs if run.results])
    if not (results.counts.total or problems):
        problems = (Problem("run_incomplete", "pytest", "pytest collected no tests"),)
    layouts = [run.layout for run in runs if run.layout]
    run = replace(
        runs[0],
        machine="",  # the sum of several machines' times is comparable with nothing
        results=results,
        duration=sum(run.duration or 0 for run in runs),
        layout=layouts[0]._replace(test_files=frozenset().union(*(each.test_files for each in layouts)))
        if layouts
        else None,
        lint=next((run.lint for run in runs if run.lint is not None), None),
        narrowed=any(run.narrowed for run in runs),
        problems=problems,
    )
    if run.coverage:
        run = with_tallies(run, united([each.tallies for each in runs]), branch=run.coverage.branches is not None)
    return Measured(run)


def _failing(run: TierRun) -> set[str]:
    return {name + case for name, case, status in (run.results or Results()).unpassed() if status in FAILING}


def _fault(tier: Tier, jobs: Sequence[Saved], runs: Sequence[TierRun], content: str) -> str:
    if not jobs:
        return "no snapshot has this tier"
    if any(job.content != content for job in jobs):
        return "a snapshot comes from another commit, or from a tree with other changes"
    if len(environments := sorted({run.environment for run in runs})) > 1:
        return f"the snapshots come from {some(environments)}; judge each environment by itself"
    if tier.pytest is None:
        return ""
    shards = [job.shard or (1, 1) for job in jobs]
    if len(counts := {count for _, count in shards}) > 1:
        return "the snapshots were split in different ways"
    indexes, [count] = [index for index, _ in shards], counts
    if repeated := sorted({index for index in indexes if indexes.count(index) > 1}):
        return f"shard {repeated[0]} of {count} is given twice"
    if count > len(indexes) + 1000:  # too many to list
        return f"only {len(indexes):,} of {count:,} shards are given"
    if absent := [str(index) for index in range(1, count + 1) if index not in indexes]:
        return f"shard {some(absent)} of {count} is missing"
    if len({run.suite for run in runs if not run.problems}) > 1:
        return "the shards collected different tests"
    return ""
