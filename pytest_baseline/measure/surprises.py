"""Tells when a run of the chosen tests cannot stand for a whole one after all."""

from __future__ import annotations

from collections.abc import Mapping

from ..analysis.impact.choice import Choice
from ..analysis.impact.touch_map import TouchMap
from ..model.baseline import Marks
from ..model.change import Kind
from ..model.results import FAILING, Results, file_of
from .probing.pytest_run import PytestRun

FAILED_BEFORE = "it failed last time"


def surprise(
    done: PytestRun | None, reasons: Mapping[str, str], choice: Choice, changed: Mapping[str, Kind], touches: TouchMap
) -> str:
    """Why the whole suite has to run; "" if it need not."""
    if done and done.problem:
        return "" if done.record.done or done.record.running else "the chosen tests did not start by themselves"
    before = {key.removeprefix("code ").rpartition("::")[0] for key in touches.keys if key.startswith("code ")}
    keys = [key for process in (done.touched if done else None) or () for key in process["keys"]]
    now = {key.split(" ", 3)[3] for key in keys if key.startswith("code ")}
    if left_out := (before & changed.keys()) - now - choice.files.keys():
        return f"{min(left_out)} changed, and the tests that were chosen did not import it"
    if new := now - before - choice.files.keys():
        return f"{min(new)} is imported for the first time, which any test may notice"
    failing = set(done.results.functions_with(*FAILING) if done else ())
    for name, why in reasons.items():
        if done and name in touches.tests and name not in done.results.cases and file_of(name) not in reasons:
            return f"{name} is not collected by itself"
        if why == FAILED_BEFORE and name not in failing and reasons.get(file_of(name), why) == why:
            return f"{name} failed among the other tests and passes without them, though no edit reaches it"
    return ""


def dependency(now: Results, earlier: Results, marks: Marks) -> str:
    """The same, for the plugins and hooks that skip a test unless another one has passed in that run."""
    skipped = set(earlier.functions_with("skipped"))
    if new := set(now.functions_with("skipped")) - skipped:
        return f"{min(new)} is now skipped, perhaps for lack of another test"
    waiting = skipped - marks.unpassed.keys()
    if waiting and (fixed := set(earlier.functions_with(*FAILING)).difference(now.functions_with(*FAILING))):
        return f"{min(waiting)} was skipped, perhaps since {min(fixed)} failed"
    return ""
