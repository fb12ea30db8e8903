"""Runs the protocol's tiers, in order, into a snapshot."""

from __future__ import annotations

import os
import platform
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import replace

from ..model.baseline import Marks
from ..model.errors import GateError
from ..model.names import PROTOCOL
from ..model.protocol import Protocol, Tier
from ..model.snapshot import Problem, Snapshot, TierRun
from ..store.tree import Tree
from .narrowing import Typed
from .shell import commands
from .workspace import RUN_ID, Workspace, machine


def in_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false", "no")


def plan(protocol: Protocol, typed: Typed) -> tuple[list[Tier], list[str]]:
    """The tiers to run, with those that they need, and the names of those that their `when` defers."""
    for name in set(typed.tiers) - protocol.tiers.keys():
        raise GateError(f"there is no tier {name!r}; {PROTOCOL} has {', '.join(protocol.tiers)}")
    due = {name for name, tier in protocol.tiers.items() if tier.when == "always" or (tier.when == "ci" and in_ci())}
    chosen = set(typed.tiers or due)
    later_shard = bool(typed.shard and typed.shard[0] > 1)
    if later_shard or typed.paths:  # the first shard runs the tiers that cannot be split
        chosen = {
            n for n in chosen if protocol.tiers[n].pytest is not None and typed.selection(protocol.tiers[n]) != []
        }
    for tier in reversed(list(protocol.tiers.values())):
        if tier.name in chosen:
            chosen.update(tier.needs)
    deferred = [name for name in protocol.tiers if name not in chosen | due]
    planned = [tier for name, tier in protocol.tiers.items() if name in chosen]
    return [replace(tier, lint="") for tier in planned] if later_shard else planned, deferred


def environment_of(tier: Tier) -> str:
    """A pytest tier reports its own. For the others the gate's Python makes no difference."""
    system = platform.system().lower()
    return system if tier.pytest is None else f"{system}-py{sys.version_info[0]}.{sys.version_info[1]}"


def check_prerequisites(workspace: Workspace, tiers: list[Tier]) -> None:
    for tier in tiers:
        if not (workspace.root / tier.cwd).is_dir():
            raise GateError(f"the tier {tier.name} runs in {tier.cwd}, which is no folder; correct cwd in {PROTOCOL}")
        if tier.requires and (step := commands.run(workspace, tier, "requires")).failed:
            raise GateError(f"the tier {tier.name} cannot run here: {step.account()}; provide what it requires")


def turn_in_tree(workspace: Workspace, tiers: list[Tier], typed: Typed) -> AbstractContextManager[object]:
    """Two gates would overwrite each other's builds and reports. Shards are meant to run side by side, though, and a
    gate that a tier's command starts must not wait for its own parent."""
    if typed.shard or RUN_ID in os.environ or not any(t.build or t.test or t.lint or t.setup for t in tiers):
        return nullcontext()
    from .exclusive import alone_in_tree

    return alone_in_tree(workspace)


@contextmanager
def prepared(workspace: Workspace, tier: Tier) -> Iterator[list[Problem]]:
    """Holds the tier's lock and its `setup`, and yields the problems of `setup` and, afterwards, of `teardown`."""
    problems: list[Problem] = []
    with ExitStack() as lifetime:
        if tier.exclusive:
            from .exclusive import turn

            lifetime.enter_context(turn(workspace, tier))
        try:
            if tier.setup and (step := commands.run(workspace, tier, "setup", lifetime)).failed:
                problems.append(step.problem("run_incomplete"))
            yield problems
        finally:
            if tier.teardown and (step := commands.run(workspace, tier, "teardown")).failed:
                problems.append(step.problem("run_incomplete"))


def measure_tier(workspace: Workspace, tier: Tier, marks: Marks, typed: Typed, affected_in: Tree | None) -> TierRun:
    """Build, tests, lint. With a tree, only the tests that its edits affect. The caller holds `prepared`."""
    run = TierRun(environment_of(tier), machine())
    if tier.build:
        from .shell.artifacts import measure_build

        build, problems = measure_build(workspace, tier)
        run = replace(run, build=build, problems=tuple(problems))
    if tier.pytest is not None and affected_in:
        from .probing.affected import measure_affected

        run = measure_affected(workspace, tier, run, marks, affected_in)
    elif tier.pytest is not None:
        from .probing.pytest_tier import measure_pytest

        run = measure_pytest(workspace, tier, run, marks, typed)
    elif tier.test:
        from .shell.command_tier import measure_tests

        run = measure_tests(workspace, tier, run)
    if tier.lint:
        from .shell.command_tier import measure_lint

        lint, problems = measure_lint(workspace, tier)
        run = replace(run, lint=lint, problems=(*run.problems, *problems))
    if tier.manual:
        from .manual import covered_digest

        run = replace(run, covers=covered_digest(workspace.root, workspace.files, tier))
    return run


def snapshot_of(protocol: Protocol, runs: dict[str, TierRun], deferred: list[str], typed: Typed) -> Snapshot:
    reasons = []
    if any(run.narrowed for run in runs.values()):
        reasons = typed.filters or (["a path"] if typed.paths else ["stopping at a failure"])
    if protocol.tiers.keys() - runs.keys() - set(deferred):
        reasons.append("a path" if typed.paths else "--tier")
    return Snapshot(runs, tuple(deferred), ", ".join(dict.fromkeys(reasons)))
