"""Binds a verdict to the tree and the environment that it was reached in."""

from __future__ import annotations

import os
import sys
import time
from typing import Any

from ..model.results import FAILING
from ..model.wording import some
from ..store import seal, tree
from ..store.stamps import Stamp, stamp
from .observation import Observation
from .scanning import remember, scan
from .signals import Signal

_PACKAGE_FOLDERS = ("node_modules", "node_modules/.package-lock.json", "vendor", "deps")


def sealed(observation: Observation, signal: Signal, *, wrote: bool = False) -> Signal:
    """Saves the signal, and returns it with a note on any test whose outcome differed on an identical tree."""
    project, situation, request = observation.project, observation.situation, observation.request
    root, before = str(project.root), observation.before
    final = scan(project) if wrote else observation.after
    changed = before.differences(observation.after) or [
        p for p in before.differences(final) if not tree.is_gate_file(p)
    ]
    # An edit that was undone while the tests ran leaves the same content, but they may have seen the other.
    changed += [
        path
        for path, file in before.files.items()
        if path.endswith(tree.CODE) and path in final.files and final.files[path].stamp != file.stamp
    ]
    variables = observation.workspace.variables.union(*(file.variables for file in final.files.values()))
    if any(tier.test or tier.build or tier.lint or tier.runner for tier in situation.protocol.tiers.values()):
        variables.add("PATH")
    failing = {
        view.name: {function for function, _, status in view.results.unpassed() if status in FAILING}
        for view in situation.tiers
        if view.run.ran_whole and not request.pytest_args
    }
    previous = seal.load(root)
    suspects = _suspects(previous, before.id, failing)
    retried = {(view.name, test.partition("[")[0]) for view in situation.tiers for test in view.results.flaky}
    notes = [f"{changed[0]} changed during the run, so this verdict will not be reused"] if changed else []
    if names := sorted(test for _, test in suspects):
        notes.append(
            f"suspected of being flaky, with both outcomes on an identical tree: {some(names)}; "
            "`pytest-baseline accept --flaky TEST --until DATE` lets one fail until then"
        )
    signal = {**signal, "notes": [*signal["notes"], *notes], "tree": signal["tree"] if changed else final.id}
    record = {
        "signal": signal,
        "root": root,
        "time": time.time(),
        "prefix": sys.prefix,
        "ref": request.ref,
        "on_default_branch": situation.change.on_default_branch,
        "spoiled": f"{changed[0]} changed during the run" if changed else "",
        "reusable": signal["complete"] and not (request.ref or request.pytest_args or request.tiers),
        "variables": variables,
        "environment": seal.environment(variables),
        "outside": _outside(observation, final),
        "failing": failing,
        "suspects": suspects | retried | (previous["suspects"] if previous else set()),
    }
    remember(project, record, final)
    return signal


def _suspects(previous: dict[str, Any] | None, tree_id: str, failing: dict[str, set[str]]) -> set[tuple[str, str]]:
    if not previous or previous["tree"] != tree_id or seal.outside_change({**previous, "time": time.time()}):
        return set()
    earlier = previous["failing"]
    return {(tier, test) for tier in failing.keys() & earlier.keys() for test in failing[tier] ^ earlier[tier]}


def _outside(observation: Observation, final: tree.Tree) -> dict[str, Stamp]:
    """Interpreters, installed packages, imported files that the tree lacks, and ignored `.env` files."""
    root = observation.project.root
    paths = {sys.executable, *observation.workspace.paths}
    paths.update(path for path in sys.path if path.endswith("-packages"))
    for folder in {root, *(root / tier.cwd for tier in observation.situation.protocol.tiers.values())}:
        paths.update(map(str, (folder / ".env", *folder.glob(".env.*"), *(folder / name for name in _PACKAGE_FOLDERS))))
    return {path: stamp(path) for path in paths if path.removeprefix(f"{root}{os.sep}") not in final.files}
