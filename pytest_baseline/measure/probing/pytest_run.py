"""Runs pytest with the probe, in a process of its own, and checks that every collected test is accounted for."""

from __future__ import annotations

import json
import os
import platform
from collections.abc import Sequence
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from ...model.figures import CoverageScope
from ...model.protocol import Tier
from ...model.results import Results
from ...probe.job import COUNTED, EXECUTED, RECORD, TOUCHED, Job
from ...store import local
from .. import logs
from ..process import Exit, Process
from ..workspace import Workspace
from . import standby
from .record import Record
from .runner import probe_command

_NO_TESTS = 5
_DEBUGGERS = frozenset(("--pdb", "--trace"))


class Main(NamedTuple):
    """What the probe does in a tier's main run, as opposed to a replay or a repeat."""

    inferred_source: Sequence[str]
    recorded: CoverageScope | None
    coverage: bool = True
    shard: tuple[int, int] | None = None
    keepers: dict[str, dict[str, str]] | None = None  # asks for touches, and leaves branches out


class PytestRun(NamedTuple):
    results: Results
    problem: str  # why not every collected test is accounted for
    record: Record
    seconds: float
    counted: dict[str, Any] | None  # what `probe/count.py` answered
    touched: list[dict[str, Any]] | None  # what `probe/touches.py` saw, in each process
    log: Path | None


def run_pytest(
    workspace: Workspace,
    tier: Tier,
    *,
    select: Sequence[str] | None = None,
    tree: Path | None = None,
    import_roots: Sequence[str] = (),
    typed: Sequence[str] = (),
    main: Main | None = None,
) -> PytestRun:
    """`select` narrows the tier's own tests. With `tree`, they run in that scratch copy of the root."""
    cwd, folder = workspace.root / tier.cwd, workspace.folder(tier)
    library = find_spec("coverage")
    assert library and library.origin
    coverage, keepers = (main.coverage, main.keepers) if main else (False, None)
    job = Job(
        folder=os.path.relpath(folder, cwd),
        cwd=tier.cwd,
        args=list(tier.pytest or ()),
        typed=list(typed),
        env=workspace.tier_variables(tier) if tier.runner else {},
        select=None if select is None else list(select),
        source=list(tier.source),
        inferred_source=list(main.inferred_source) if main else [],
        recorded_scope=main.recorded._asdict() if main and main.recorded else None,
        coverage=coverage,
        branches=keepers is None,
        shard=list(main.shard) if main and main.shard else None,
        keepers=keepers,
        cache=os.path.relpath(
            local.place(
                str(workspace.local(tier).parent), f"{tier.name}-{'statements' if keepers is None else 'lines'}"
            ),
            cwd,
        ),
        tree=None if tree is None else os.path.relpath(tree, cwd) if tier.name in workspace.contained else str(tree),
        import_roots=list(import_roots),
        library=str(Path(library.origin).parents[1]),
    )
    (folder / "job.json").write_text(json.dumps(job._asdict()))
    step = "test" if main else "rerun"
    log = None if main and workspace.show_pytest else workspace.log(tier, step)
    record = Record(folder / RECORD, tier.cwd)

    def tick() -> None:
        record.read()
        if log:
            workspace.progress(f"{tier.name}: {'tests' if main else 'checking again'}", record.done, record.collected)

    with ExitStack() as running:

        def start(action: str, log: Path | None) -> Process:
            command = probe_command(tier, cwd, action, folder / "job.json")
            return running.enter_context(Process(command, cwd, workspace.environment(tier), log))

        # Python and the loader read some variables only as a process starts.
        ordinary = not (tier.runner or tier.env or tree)
        warm = standby.take(cwd, folder / "job.json", workspace.environment(tier), log) if ordinary else None
        tests = running.enter_context(warm) if warm else start("run", log)
        # Behind a runner it waits its turn, since two at once may race to create the same environment.
        counter = start("count", workspace.log(tier, "coverage")) if coverage and not tier.runner else None
        workspace.idle.set()
        debugging = not log and not _DEBUGGERS.isdisjoint(typed)
        ended = (tests.debug if debugging else tests.wait)(tier.timeout, tick)
        record.read()
        if coverage and (folder / EXECUTED).exists():
            (counter or start("count", workspace.log(tier, "coverage"))).wait()
    if log:
        logs.mask(log, workspace.environment(tier))
    session = record.session
    if session and (session["host"], session["cwd"]) != (platform.node(), os.path.realpath(cwd)) and tree is None:
        workspace.contained.add(tier.name)
    counted, touched = (
        json.loads((folder / name).read_bytes()) if (folder / name).exists() else None for name in (COUNTED, TOUCHED)
    )
    results = record.results()
    return PytestRun(results, _problem(record, results, ended, log), record, ended.seconds, counted, touched, log)


def _problem(record: Record, results: Results, ended: Exit, log: Path | None) -> str:
    during = f" during {record.running}" if record.running else ""
    if ended.stopped:
        return f"pytest {ended}{during}"
    if not record.session:
        reason = next(iter(results.failures.values())).message if results.failures else log and logs.last_words(log)
        return f"pytest {ended} before it collected any test" + (f": {reason}" if reason else "")
    if record.crashed:
        return f"an xdist worker crashed during {record.crashed[0]}"
    if record.pending:
        return f"pytest {ended}{during}, with {len(record.pending)} of {record.collected} tests unaccounted for"
    if not (record.finished and record.ended):
        return f"pytest {ended} before the session ended"
    explained = results.counts.failed or results.counts.errors or record.below_fail_under
    if ended.code not in (0, _NO_TESTS) and not (ended.code == 1 and explained):
        reason = logs.last_words(log) if log else ""
        return f"pytest {ended} though no test explains it" + (f": {reason}" if reason else "")
    return ""
