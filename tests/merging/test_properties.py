"""What holds for any two histories of one baseline."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from rules.situations import LINUX, MAC, recorded, run, situation

from pytest_baseline.gate.advancing.advance import accepting
from pytest_baseline.gate.merging.joining import joined
from pytest_baseline.model.baseline import number_of
from pytest_baseline.model.figures import Build, Coverage
from pytest_baseline.model.protocol import Policy, Threshold
from pytest_baseline.rules.edits import edits
from pytest_baseline.store.baseline_file import parse, serialize

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)
TESTS = [f"t.py::test_{name}" for name in ("a", "b", "c[1]", "c[2]", "c[3]")]
FIGURES = ("missed", "size", "warnings", "limit")
outcomes = st.sampled_from(["passed", "passed", "failed", "skipped", None])
changes = {**dict.fromkeys(TESTS, outcomes), **dict.fromkeys(FIGURES, st.integers(1, 9))}
steps = st.tuples(st.sampled_from([LINUX, LINUX, MAC]), st.fixed_dictionaries({}, optional=changes))


def measured(state, environment):
    tests = {name: state[name] for name in TESTS if state[name]}
    figures = {"coverage": Coverage(100 - state["missed"], 100), "build": Build(1.0, 1, state["size"], {})}
    return run(tests, environment, lint={"E1": state["warnings"]}, **figures)


def updated(baseline, state, environment, reason):
    now = situation(baseline, measured(state, environment))
    policy = Policy({("coverage", ""): Threshold(state["limit"], "any")})
    return accepting(replace(now, protocol=replace(now.protocol, policy=policy)), lambda _: None, reason)


@st.composite
def histories(draw):
    """A common ancestor, and two sides that each updated it."""
    start = draw(st.fixed_dictionaries(changes))
    sides = [updated(recorded(measured(start, LINUX)), start, LINUX, "shared")]
    for name in ("first", "second"):
        baseline, state = sides[0], start
        for index, (environment, change) in enumerate(draw(st.lists(steps, min_size=1, max_size=7))):
            state = state | change
            baseline = updated(baseline, state, environment, f"{name} {index}")
        sides.append(baseline)
    return sides


def failures(baseline):
    return {(env, *known) for env, marks in baseline.tiers["unit"].items() for known in marks.known_failures()}


@quick
@given(histories(), st.booleans())
def test_numbers_are_in_order_and_every_reason_is_kept_once(sides, base_is_known):
    base, first, second = sides
    result = joined(base if base_is_known else None, first, second)
    numbers = [number_of(entry.id) for entry in result.changelog]
    assert numbers == list(range(result.number, result.number - len(numbers), -1))
    assert set(first.entries_since(base)) <= set(result.changelog)
    reasons = [entry.reason for entry in result.changelog]
    assert all(reasons.count(entry.reason) == 1 for entry in second.entries_since(base))
    assert parse(serialize(result, None)).changelog == result.changelog


@quick
@given(histories(), st.booleans())
def test_nothing_is_newly_accepted(sides, base_is_known):
    base, first, second = sides
    result = joined(base if base_is_known else None, first, second)
    assert failures(result) <= failures(first) | failures(second)
    fixed = {known for known in failures(base) for side in (first, second) if known not in failures(side)}
    assert not base_is_known or fixed.isdisjoint(failures(result))

    def allowances(baseline):
        marks, limit = baseline.tiers["unit"][LINUX], baseline.policy.threshold("coverage").limit
        return 100 - marks.coverage.lines_covered, marks.build.size, marks.lint["E1"], limit

    for was, one, other, now in zip(*map(allowances, (base, first, second, result)), strict=True):
        assert now in (one, other)
        if was not in (one, other) or not base_is_known:
            assert now == min(one, other)


@quick
@given(histories())
def test_what_a_side_accepted_stays_and_nothing_reads_as_an_edit(sides):
    base, first, second = sides
    result = joined(base, first, second)
    assert failures(first) & failures(second) <= failures(result)
    assert [finding for side in sides for finding in edits(side, result)] == []


@quick
@given(histories())
def test_joining_again_changes_nothing(sides):
    base, first, second = sides
    result = joined(base, first, second)
    assert joined(base, first, base) == joined(base, first, first) == first
    again = joined(second, result, second)
    assert replace(again, changelog=again.changelog[:10]) == replace(result, changelog=result.changelog[:10])
