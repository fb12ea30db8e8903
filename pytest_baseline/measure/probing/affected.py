"""`check --affected` for a pytest tier: runs what the edits since the last such run can reach, and carries the rest."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...analysis.impact.choice import Choice, acted_on_import, choose
from ...analysis.impact.keepers import keepers_of
from ...analysis.impact.outline import Outline, Unit, outline
from ...analysis.impact.touch_map import TouchMap, add
from ...model.baseline import Marks
from ...model.change import Kind
from ...model.paths import folders_of
from ...model.protocol import Tier
from ...model.results import FAILING, Results, file_of
from ...model.snapshot import Affected, TierRun
from ...store import local, plain, seal
from ...store.listing import LITTER
from ...store.tree import Tree, is_gate_file
from ..narrowing import Typed
from ..surprises import FAILED_BEFORE, dependency, surprise
from ..surroundings import inherit, surroundings
from ..workspace import Workspace
from .pytest_run import Main, PytestRun, run_pytest
from .pytest_tier import as_tier_run, inferred_source


def measure_affected(
    workspace: Workspace, tier: Tier, run: TierRun, marks: Marks, tree: Tree, doubt: str = ""
) -> TierRun:
    root, name, unmeasured = str(workspace.root), f"{tier.name}-affected", run
    state = local.load(root, name) or {}
    if not (earlier := plain.recalled(TierRun, state.get("run"))):
        state = {}
    digests = _digests(tree)
    changed = _changed(state.get("digests", {}), digests)
    old = {path: _thawed(row) for path, row in state.get("outlines", {}).items()}
    new = {
        path: _outline(workspace, path) if path in changed else old[path] for path in digests if path.endswith(".py")
    }

    touches = TouchMap()
    if reason := doubt or _unusable(state, tier):
        choice = Choice(reason)
    else:
        assert earlier and earlier.layout
        touches = TouchMap(*state["touches"])
        choice = choose(touches, earlier.layout, changed, old, new)
    if choice.everything:
        touches, earlier = TouchMap(), None
    else:
        inherit(workspace, state["surroundings"])

    keepers = keepers_of(new)
    main = Main(inferred_source(workspace, tier, marks), marks.scope, coverage=earlier is None, keepers=keepers)
    reasons = _reasons(choice, tier, earlier, touches)
    done = (
        run_pytest(workspace, tier, select=list(reasons) if earlier else None, main=main)
        if reasons or not earlier
        else None
    )
    if earlier and earlier.results:
        doubt = surprise(done, reasons, choice, changed, touches)
        if done and not (doubt or done.problem):
            doubt = dependency(done.results, earlier.results, marks)
        if doubt:
            return measure_affected(workspace, tier, run, marks, tree, doubt)
    if done:
        run = as_tier_run(workspace, tier, run, marks, Typed(), main, done)
    if earlier:
        run = _carried(run, earlier, reasons, touches)
    why = {name: reasons.get(name) or reasons.get(file_of(name), "") for name in (done.results.cases if done else ())}
    run = replace(run, duration=None, affected=Affected(choice.everything, why if earlier else {}))

    # A map made of an installed copy, or in a container, has other paths than the tree; a broken run's is not whole.
    elsewhere = tier.name in workspace.contained or (done and done.counted and done.counted["copies"])
    if not (run.problems or elsewhere):
        if done:
            _learn(workspace, touches, done, new, tree)
        if doubt := acted_on_import(touches, choice.unsettled, new):
            return measure_affected(workspace, tier, unmeasured, marks, tree, doubt)
        state = {
            "settings": tier.settings(),
            "digests": digests,
            "outlines": {path: _frozen(each) for path, each in new.items()},
            "touches": (touches.keys, touches.tests, touches.buckets),
            "run": plain.dump(TierRun(run.environment, results=run.results, layout=run.layout)),
        }
        workspace.when_unedited.append(
            lambda: local.save(root, name, {**state, "surroundings": surroundings(workspace, [tier], tree)})
        )
    return run


def touch_map(root: str, tier: Tier, tree: Tree) -> TouchMap | None:
    """What each test touched, if the last run that was kept saw this tree."""
    state = local.load(root, f"{tier.name}-affected") or {}
    return TouchMap(*state["touches"]) if state.get("digests") == _digests(tree) else None


def _digests(tree: Tree) -> dict[str, bytes]:
    return {path: file.digest for path, file in tree.files.items() if not is_gate_file(path)}


def _unusable(state: dict[str, Any], tier: Tier) -> str:
    if not state:
        return "there is no record yet of what each test touches"
    if state["settings"] != tier.settings():
        return "the tier's settings have changed"
    reason = seal.outside_change(state["surroundings"])
    return reason and f"the last run no longer counts: {reason}"


def _changed(old: Mapping[str, bytes], new: Mapping[str, bytes]) -> dict[str, Kind]:
    paths = {path for path, _ in old.items() ^ new.items()}
    return {path: "added" if path not in old else "modified" if path in new else "deleted" for path in paths}


def _outline(workspace: Workspace, path: str) -> Outline | None:
    file = workspace.root / path
    return outline(file.read_bytes()) if file.is_file() else None


def _frozen(each: Outline | None) -> object:
    return each and (*each[:-1], tuple(map(tuple, each.units)))


def _thawed(row: Any) -> Outline | None:
    return row and Outline(row[0], row[1], row[2], row[3], tuple(map(Unit._make, row[4])))


def _reasons(choice: Choice, tier: Tier, earlier: TierRun | None, touches: TouchMap) -> dict[str, str]:
    """What to run and why, the likeliest failures first: old failures, edited tests, then the most focused tests."""
    if not (earlier and earlier.results):
        return {}
    failing = earlier.results.functions_with(*FAILING)
    files = {
        posixpath.relpath("/" + path, posixpath.normpath("/" + tier.cwd)): why for path, why in choice.files.items()
    }
    focused = sorted(choice.tests, key=touches.breadth)
    return {**dict.fromkeys(failing, FAILED_BEFORE), **files, **{name: choice.tests[name] for name in focused}}


def _carried(run: TierRun, earlier: TierRun, asked: Mapping[str, str], touches: TouchMap) -> TierRun:
    assert earlier.results and earlier.layout
    fresh = run.results or Results()

    ran = {*asked, *fresh.cases}
    whole = {name for name in (*asked, *fresh.parts) if "::" not in name}

    def is_carried(name: str) -> bool:
        return not (name in ran or (whole and file_of(name) in whole))

    touches.tests = {name: keys for name, keys in touches.tests.items() if is_carried(name)}
    files = earlier.layout.test_files | (run.layout.test_files if run.layout else frozenset())
    results = Results.joined([earlier.results.only(is_carried), fresh])
    return replace(
        run, environment=earlier.environment, results=results, layout=earlier.layout._replace(test_files=files)
    )


def _learn(
    workspace: Workspace, touches: TouchMap, done: PytestRun, outlines: Mapping[str, Outline | None], tree: Tree
) -> None:
    folders = folders_of(*tree.files)

    def named(key: str) -> str:
        kind, _, rest = key.partition(" ")
        unseen = rest not in tree.files if kind == "file" else kind == "folder" and rest not in folders
        if unseen and not LITTER.search(rest):
            workspace.paths.add(str(workspace.root / rest))  # ignored, so only its stamp shows a change
        if kind != "code":
            return key
        line, anonymous, path = rest.split(" ", 2)
        each = outlines[path]
        return f"code {path}::{each and each.unit_at(int(line), anonymous=anonymous == '1')}"

    for process in done.touched or ():
        number = [touches.number(named(key)) for key in process["keys"]].__getitem__
        for nodeid, seen in process["tests"].items():
            add(touches.tests, done.record.split(nodeid)[0], map(number, seen))
        for owner, seen in process["buckets"].items():
            add(touches.buckets, named(owner), map(number, seen))
