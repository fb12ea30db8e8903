"""The ways in which one policy, set of tiers or baseline can ask for less than another."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from ..model.baseline import Baseline, Marks
from ..model.figures import coverage_loss
from ..model.finding import DEFAULT_SEVERITIES
from ..model.protocol import DEFAULT_THRESHOLDS, SEVERITIES, Policy
from ..model.wording import plural, some

Settings = Mapping[str, Mapping[str, Any]]

_WHEN = ("always", "ci", "manual")
# These can make a run fail, but not pass. A narrower `source` shows as hidden coverage.
_HARMLESS_KEYS = ("needs", "timeout", "exclusive", "requires", "teardown", "source")
_TIGHTER_WHEN_ADDED = ("pytest", "test", "test_report", "coverage_report", "build", "artifacts", "lint", "lint_report")
_HARMLESS_ARGUMENT = re.compile(
    r"[^-].*|-[qv]+|-r\w+|-n\w*|--(dist|tb|durations|color|doctest-modules|strict-\w+)(=.*)?"
)


class Loosening(NamedTuple):
    tier: str
    subject: str
    message: str
    old: str = ""
    new: str = ""


def looser_policy(before: Policy, now: Policy) -> Iterator[Loosening]:
    for metric, tier in sorted({*before.thresholds, *now.thresholds, *((name, "") for name in DEFAULT_THRESHOLDS)}):
        old, new = before.threshold(metric, tier).limit, now.threshold(metric, tier).limit
        if new < old if metric == "changed_coverage" else new > old:
            yield Loosening(tier, f"{metric} threshold", f"it went from {old:g} to {new:g}", f"{old:g}", f"{new:g}")
    for metric, default in DEFAULT_SEVERITIES.items():
        was, is_now = before.severities.get(metric, default), now.severities.get(metric, default)
        if SEVERITIES.index(is_now) < SEVERITIES.index(was):
            yield Loosening("", f"{metric} severity", f"it went from {was} to {is_now}", was, is_now)
    if (before.mode, now.mode) == ("enforce", "advise"):
        yield Loosening("", "mode", "it went from enforce to advise", before.mode, now.mode)


def looser_settings(before: Settings, now: Settings, *, any_command: bool = False) -> Iterator[Loosening]:
    """With `any_command`, a changed command counts even where it looks harmless: a reviewer should see it."""
    for tier, old in sorted(before.items()):
        if tier not in now:
            yield Loosening(tier, "tier", "the protocol no longer has this tier", json.dumps(old))
            continue
        for key in sorted({*old, *now[tier]}):
            was, value = old.get(key), now[tier].get(key)
            if was != value and _is_looser(key, was, value, any_command):
                texts = ["" if v is None else json.dumps(v, ensure_ascii=False) for v in (was, value)]
                verb = "removed" if value is None else "added" if was is None else "changed"
                yield Loosening(tier, key, f"the tier's {key} was {verb}", *texts)


def _is_looser(key: str, was: Any, value: Any, any_command: bool) -> bool:
    if key == "when":
        return value in _WHEN[_WHEN.index(was if was in _WHEN else "always") + 1 :]
    if was is None and key in _TIGHTER_WHEN_ADDED:
        return False
    if isinstance(value, list) and not isinstance(was, list | None):  # only in a baseline that was edited by hand
        return True
    if key == "critical":
        return not set(was or ()) <= set(value or ())
    if key == "pytest" and value is not None and not any_command:
        return not all(_HARMLESS_ARGUMENT.fullmatch(arg) for arg in {*was} ^ {*value}) or _has_new_value(was, value)
    return key not in _HARMLESS_KEYS or (any_command and key in ("requires", "teardown"))


def _has_new_value(was: list[str], value: list[str]) -> bool:
    """Whether an option that may narrow the run, such as `-k`, is now followed by something else."""
    pairs = [{pair for pair in pairwise(args) if not _HARMLESS_ARGUMENT.fullmatch(pair[0])} for args in (was, value)]
    return any(not following.startswith("-") for _, following in pairs[1] - pairs[0])


def looser_marks(before: Baseline, now: Baseline, *, inventory: bool) -> Iterator[Loosening]:
    """`inventory` compares test by test, which an automatic update that recorded a rename would not survive."""
    for tier, environments in sorted(before.tiers.items()):
        for environment, old in sorted(environments.items()):
            new = now.tiers.get(tier, {}).get(environment)
            for subject, message in _looser(old, new, inventory) if new else [("figures", "they were removed")]:
                yield Loosening(tier, f"{subject} in {environment}", message, new=message)
    for tier, environments in sorted(now.tiers.items()):
        for environment in sorted(environments.keys() - before.tiers.get(tier, {}).keys()):
            nearest = before.nearest(tier, environment)
            for subject, message in _looser(nearest[1] if nearest else Marks(), environments[environment], inventory):
                yield Loosening(tier, f"{subject} in {environment}", message, new=message)


def _edited_conditions(old: Marks, new: Marks) -> Iterator[tuple[str, str]]:
    """What only an update moves, and what other figures are judged by."""
    if old.scope and old.scope != new.scope:
        yield "coverage settings", "changed"
    if old.counts and new.counts and new.counts.pass_rate < old.counts.pass_rate:
        yield "pass rate", f"lowered from {old.counts.pass_rate:.1f}% to {new.counts.pass_rate:.1f}%"
    times = [(old.duration, new.duration), (old.build and old.build.seconds, new.build and new.build.seconds)]
    if any(was is not None and (now is None or now > was or old.machine != new.machine) for was, now in times):
        yield "times", "raised, or moved to another machine"


def _looser(old: Marks, new: Marks, inventory: bool) -> Iterator[tuple[str, str]]:
    was, failures = set(old.known_failures()), set(new.known_failures())
    added = sorted({function for function, _ in failures - was})
    if added and (inventory or len(failures) > len(was) or not old.inventory.keys().isdisjoint(added)):
        yield "known failures", f"added: {some(added)}"
    if inventory:
        fewer = [name for name in old.inventory if new.passing(name) < old.passing(name) and name not in added]
        if fewer:
            yield "tests", f"{plural(len(fewer), 'test')} no longer expected to pass: {some(sorted(fewer))}"
        yield from _edited_conditions(old, new)
    if old.counts and (not new.counts or new.counts.total < old.counts.total):
        yield "test count", f"lowered from {old.counts.total:,} to {new.counts.total if new.counts else 0:,}"
    if old.coverage and not new.coverage:
        yield "coverage", "removed"
    elif old.coverage and new.coverage:
        pairs = {"lines": (old.coverage.lines, new.coverage.lines)}
        if old.coverage.branches and old.coverage.branches[1]:
            pairs["branches"] = (old.coverage.branches, new.coverage.branches or (0, old.coverage.branches[1]))
        for name, (before, now) in pairs.items():
            if coverage_loss(before, now) > 0:
                yield f"coverage of {name}", f"lowered from {before[0]:,}/{before[1]:,} to {now[0]:,}/{now[1]:,}"
        if new.fail_under < old.fail_under:
            yield "fail_under", "lowered"
        if new.coverage.pragma_lines > old.coverage.pragma_lines:
            yield "lines behind pragmas", f"raised from {old.coverage.pragma_lines} to {new.coverage.pragma_lines}"
    sizes = new.build.sizes() if new.build else {}
    for name, size in (old.build.sizes() if old.build else {}).items():
        if sizes.get(name, size + 1) > size:
            yield f"size of {name}", f"raised from {size:,} to {sizes[name]:,} bytes" if name in sizes else "removed"
    if old.lint is not None:
        raised = [rule for rule, count in sorted((new.lint or {}).items()) if count > old.lint.get(rule, 0)]
        if raised or new.lint is None:
            yield "lint warnings", f"raised for {some(raised)}" if raised else "removed"
