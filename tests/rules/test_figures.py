"""Thresholds, hidden coverage, and what an acceptance of a figure clears."""

import pytest
from rules.situations import TODAY, compare, found, recorded, run, situation

from pytest_baseline.model.change import Change
from pytest_baseline.model.figures import Build, Coverage, CoverageScope, FileLines, Size
from pytest_baseline.model.finding import Acceptance
from pytest_baseline.rules.judge import judge


def bundle(raw, gzipped):
    return Build(1.0, 1, 10_000, {"app-*.js": Size(raw, gzipped)})


@pytest.mark.parametrize(
    ("figure", "before", "now", "expected"),
    [
        ("coverage", Coverage(90, 100), Coverage(85, 100), []),
        ("coverage", Coverage(90, 100), Coverage(84, 100), [("coverage", "lines")]),
        ("coverage", Coverage(90, 100), Coverage(10, 20), []),  # covered code was deleted
        ("coverage", Coverage(9, 9, 20, 20), Coverage(9, 9, 18, 20), [("coverage", "branches")]),
        ("coverage", Coverage(9, 9, 20, 20), Coverage(9, 9), [("not_measured", "branches")]),
        ("coverage", Coverage(9, 9), None, [("not_measured", "coverage")]),
        ("coverage", Coverage(90, 100), Coverage(90, 100, pragma_lines=3), []),
        ("coverage", Coverage(9, 9), Coverage(9, 9, pragma_lines=3), [("policy_loosened", "coverage exclusions")]),
        ("build", bundle(1000, 100), bundle(1100, 110), []),
        ("build", bundle(1000, 100), bundle(1000, 111), [("artifact_size", "app-*.js gzipped")]),
        ("lint", {"E1": 2}, {"E1": 1}, []),
        ("lint", {"E1": 2}, {"F2": 1}, [("lint", "F2")]),
        ("duration", 1.0, 5.9, []),
        ("duration", 100.0, 119.0, []),
        ("duration", 100.0, 121.0, [("duration", "tests")]),
    ],
)
def test_thresholds(figure, before, now, expected):
    assert compare(run(**{figure: before}), run(**{figure: now})) == expected


def test_a_new_omit_that_hides_a_loss():
    before = run(coverage=Coverage(90, 100), scope=CoverageScope(("app",)))
    now = run(coverage=Coverage(90, 100), scope=CoverageScope(("app",), ("app/new.py",)), newly_hidden=30)
    assert compare(before, now) == [("policy_loosened", "coverage exclusions")]


@pytest.mark.parametrize(("covered", "missing", "alarm"), [(0, 9, False), (5, 5, True), (6, 4, False)])
def test_changed_lines_count_from_ten_statements(covered, missing, alarm):
    lines = FileLines(frozenset(range(covered)), frozenset(range(100, 100 + missing)))
    change = Change("abc", lines={"a.py": frozenset(range(200))})
    assert compare(run(), run(lines={"a.py": lines}), change=change) == [("coverage", "changed lines")] * alarm


def test_an_accepted_figure_clears_no_further_loss():
    baseline, lower = recorded(run(coverage=Coverage(90, 100))), run(coverage=Coverage(80, 100))
    records = tuple(Acceptance.of(finding, "why", TODAY) for finding in judge(situation(baseline, lower)).findings)
    assert found(situation(baseline, lower, accepted=records)) == []
    assert found(situation(baseline, run(coverage=Coverage(79, 100)), accepted=records)) == [("coverage", "lines")]
