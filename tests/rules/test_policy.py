"""A loosened protocol, and a baseline that was edited by hand or started afresh."""

from dataclasses import replace

import pytest
from rules.situations import LINUX, PASSING, compare, edited, found, protocol, recorded, run, situation

from pytest_baseline.gate.advancing.advance import improving
from pytest_baseline.model.figures import Build, Coverage, CoverageScope
from pytest_baseline.model.protocol import Policy, Threshold
from pytest_baseline.model.results import Counts
from pytest_baseline.rules.judge import judge

FIRST, SECOND = "t.py::test_0", "t.py::test_1"
MEASURED = run(
    coverage=Coverage(90, 100), scope=CoverageScope(("app",)), duration=9.0, lint={}, build=Build(1.0, 1, 50, {})
)


def threshold(metric, limit, tier=""):
    return protocol(Policy({(metric, tier): Threshold(limit, "any")}))


@pytest.mark.parametrize(
    ("changed", "subject"),
    [
        (threshold("coverage", 50), "coverage threshold"),
        (threshold("coverage", 50, "unit"), "coverage threshold"),
        (threshold("changed_coverage", 10), "changed_coverage threshold"),
        (protocol(Policy(severities={"policy_loosened": "NOTE"})), "policy_loosened severity"),
        (protocol(Policy(mode="advise")), "mode"),
        (protocol(when="ci"), "when"),
        (protocol(pytest=("-k", "not slow")), "pytest"),
        (protocol(env={"SKIP_SLOW": "1"}), "env"),
        (threshold("coverage", 1), None),
        (threshold("changed_coverage", 90), None),
        (protocol(pytest=("-q", "-n", "4"), timeout=60, lint="ruff check"), None),
    ],
)
def test_only_a_looser_protocol_is_a_finding(changed, subject):
    assert compare(run(), run(), protocol=changed) == [("policy_loosened", subject)] * bool(subject)


def test_a_lower_severity_counts_once_it_is_recorded():
    lenient, failing = protocol(Policy(severities={"test_failed": "NOTE"})), run(PASSING | {FIRST: "failed"})
    baseline = recorded(run())
    assert judge(situation(baseline, failing, protocol=lenient)).decision == "STOP"
    updated = recorded(run(), baseline, protocol=lenient)
    assert judge(situation(updated, failing, protocol=lenient)).decision == "PROCEED"
    assert updated.changelog[0].changes == "test_failed severity: it went from STOP to NOTE"


@pytest.mark.parametrize(
    ("marks", "subject"),
    [
        ({"unpassed": {FIRST: {"": "failed"}}}, "known failures"),
        ({"unpassed": {FIRST: {"": "skipped"}}}, "tests"),
        ({"inventory": {}}, "tests"),
        ({"counts": Counts(20)}, "test count"),
        ({"counts": Counts(20, 20)}, "pass rate"),
        ({"coverage": Coverage(10, 100)}, "coverage of lines"),
        ({"coverage": Coverage(90, 100, pragma_lines=50)}, "lines behind pragmas"),
        ({"scope": CoverageScope(("app",), ("app/new.py",))}, "coverage settings"),
        ({"duration": 900.0}, "times"),
        ({"machine": "other"}, "times"),
        ({"lint": {"E1": 9}}, "lint warnings"),
        ({"build": Build(1.0, 1, 5000, {})}, "size of all artifacts"),
    ],
)
def test_a_hand_edit(marks, subject):
    earlier = recorded(MEASURED)
    assert found(situation(edited(earlier, **marks), MEASURED, earlier=earlier)) == [
        ("baseline_edited", f"{subject} in {LINUX}")
    ]


def test_a_setting_of_the_wrong_kind_is_a_finding():
    baseline = replace(recorded(run()), settings={"unit": {"pytest": 5}})
    assert found(situation(baseline, run())) == [("policy_loosened", "pytest")]


def test_an_automatic_update_is_no_cover_for_swapping_known_failures():
    earlier = recorded(run(PASSING | {FIRST: "failed"}))
    improved = improving(situation(earlier, run()), lambda path: None, {"unit": {(FIRST, "")}}, "fixed")
    assert found(situation(improved, run(), earlier=earlier)) == []
    forged = edited(improved, unpassed={SECOND: {"": "failed"}})
    assert ("test_failed", SECOND) in found(situation(forged, run(PASSING | {SECOND: "failed"}), earlier=earlier))


def test_a_restarted_baseline_does_not_vouch_for_itself_but_an_update_does():
    earlier, failing = recorded(run()), run(PASSING | {FIRST: "failed"})
    restarted = situation(recorded(failing), failing, earlier=earlier)
    assert found(restarted) == [("test_failed", FIRST), ("baseline_edited", "lineage")]
    assert found(situation(recorded(failing, earlier), failing, earlier=earlier)) == []
