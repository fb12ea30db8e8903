"""Failures, missing and skipped tests, flaky tests and other environments."""

from dataclasses import replace

import pytest
from rules.situations import MAC, PASSING, TODAY, compare, found, recorded, run, situation

from pytest_baseline.model.change import Change, Replay, SuiteChange
from pytest_baseline.model.figures import Build, Coverage, FileLines
from pytest_baseline.model.finding import FLAKY, Acceptance
from pytest_baseline.model.protocol import Protocol, Tier
from pytest_baseline.model.snapshot import Problem
from pytest_baseline.rules.flaky import function_of
from pytest_baseline.rules.judge import judge

A, B = "t.py::test_a", "t.py::test_b"


def outcomes(**cases):
    return run(PASSING | {f"{A}[{name}]": status for name, status in cases.items()})


def flaky(subject, until=TODAY):
    return (Acceptance(FLAKY, "unit", subject, "races", TODAY, until=until),)


@pytest.mark.parametrize(
    ("before", "now", "expected"),
    [
        ({"x": "failed", "y": "passed"}, {"x": "failed", "y": "passed"}, []),
        ({"x": "failed", "y": "passed"}, {"x": "passed", "y": "failed"}, [("test_failed", f"{A}[y]")]),
        ({"x": "skipped"}, {"x": "error"}, [("test_failed", f"{A}[x]")]),
        ({"x": "failed", "y": "passed"}, {"y": "passed"}, []),
        ({"x": "failed", "y": "passed"}, {"x": "passed"}, []),  # ids that count up move when a case is removed
        ({"x": "failed", "y": "passed"}, {"x": "failed"}, [("test_missing", A)]),
        ({"x": "skipped", "y": "passed"}, {"x": "skipped"}, [("test_missing", A)]),
        ({"x": "passed", "y": "passed"}, {"x": "passed"}, [("test_missing", A)]),
        ({"x": "passed"}, {"x": "skipped"}, [("test_skipped", A)]),
        ({"x": "passed"}, {"x": "passed", "y": "skipped"}, []),
        ({"x": "passed"}, {"renamed": "passed"}, []),
        ({"1234": "failed"}, {"5678": "failed"}, []),  # ids that differ on every run
    ],
)
def test_cases_are_judged_by_identity(before, now, expected):
    assert compare(outcomes(**before), outcomes(**now)) == expected


def test_a_known_failure_moves_with_its_test():
    change = Change("abc", suites={"unit": SuiteChange(moved={A: (B,)})})
    assert compare(run(PASSING | {A: "failed"}), run(PASSING | {B: "failed"}), change=change) == []


@pytest.mark.parametrize(("on_default_branch", "expected"), [(True, [("test_missing", A)]), (False, [])])
def test_a_branch_is_not_blamed_for_what_was_lost_before_it(on_default_branch, expected):
    change = Change("abc", on_default_branch, suites={"unit": SuiteChange(lost_earlier=frozenset([A]))})
    assert compare(run(PASSING | {A: "passed"}), run(), change=change) == expected


def test_a_test_newer_than_the_baseline_is_protected():
    change = Change("abc", replays={"unit": Replay(passed={A: frozenset([""])})})
    assert compare(run(), run(), change=change) == [("test_missing", A)]


def test_a_crash_is_one_finding():
    crashed = run({}, problems=(Problem("run_incomplete", "pytest", "killed"),))
    assert compare(run(), crashed) == [("run_incomplete", "pytest")]


def test_a_flaky_test_may_fail_until_its_date_without_lowering_the_pass_rate():
    before, now = run({A: "passed", B: "passed"}), run({A: "failed", B: "passed"})
    assert compare(before, now, accepted=flaky(A)) == []
    assert ("test_failed", A) in compare(before, now, accepted=flaky(A, "2027-01-09"))
    assert ("test_failed", A) in compare(before, now, accepted=flaky(B))


def test_a_flaky_test_does_not_excuse_one_with_a_longer_name():
    assert compare(run(), run(PASSING | {"sums (large)": "failed"}), accepted=flaky("sums")) == [
        ("test_failed", "sums (large)")
    ]


@pytest.mark.parametrize("case", ["", "[a::b]", " (teardown)", "[1] (subtest size=[2])"])
def test_the_function_of_an_id(case):
    assert function_of(f"old (2)/[id]/t.py::test_a{case}") == "old (2)/[id]/t.py::test_a"


class TestAnotherEnvironment:
    before = run(PASSING | {A: "passed", B: "passed"}, coverage=Coverage(100, 100), duration=10.0)
    now = run(PASSING | {A: "skipped"}, MAC, coverage=Coverage(80, 100), duration=60.0)

    def test_its_differences_are_notes(self):
        verdict = judge(situation(recorded(self.before), self.now))
        assert verdict.decision == "PROCEED"
        assert [any(word in note for note in verdict.notes) for word in (A, B, "80.0%", "60.0 s")] == [True] * 4

    def test_what_the_change_did_still_counts(self):
        replay = Replay(passed={A: frozenset([""]), B: frozenset([""])})
        written = frozenset(range(1, 9))
        change = Change("abc", lines={"a.py": written}, replays={"unit": replay})
        now = replace(self.now, lines={"a.py": FileLines(frozenset(), written)})
        assert compare(self.before, now, change=change) == [
            ("test_missing", B),
            ("test_skipped", A),
            ("coverage", "lines"),
        ]

    def test_a_failure_is_stop(self):
        assert compare(run(), run(PASSING | {A: "failed"}, MAC)) == [("test_failed", A)]

    def test_a_larger_artifact_is_review(self):
        before, now = run(build=Build(1, 1, 100, {})), run(PASSING, MAC, build=Build(1, 1, 200, {}))
        assert compare(before, now) == [("artifact_size", "all artifacts")]

    def test_an_update_touches_only_its_own(self):
        first = recorded(self.before)
        both = recorded(self.now, first)
        assert both.tiers["unit"].items() > first.tiers["unit"].items()
        assert both.changelog[0].changes.startswith(f"unit in {MAC}: tests 41")
        assert found(situation(both, self.now)) == found(situation(both, self.before)) == []
        assert ("test_skipped", A) in found(situation(both, run(PASSING | {A: "skipped", B: "passed"})))


@pytest.mark.parametrize(("tiers", "cleared"), [(["unit"], True), (["unit", "Unit"], False)])
def test_a_record_is_for_a_tier_in_another_letter_case_only_if_it_has_none_of_its_own(tiers, cleared):
    record = Acceptance("Flaky", "Unit", "t.py::test_1", "races", TODAY, until=TODAY)
    now, named = run(PASSING | {"t.py::test_1": "failed"}), Protocol({name: Tier(name, pytest=()) for name in tiers})
    assert (("test_failed", "t.py::test_1") not in compare(run(), now, protocol=named, accepted=(record,))) == cleared
