"""Situations for the judge, built in memory."""

from collections import Counter
from dataclasses import replace

from pytest_baseline.gate.advancing.advance import accepting
from pytest_baseline.model.baseline import Baseline
from pytest_baseline.model.change import Change
from pytest_baseline.model.protocol import Policy, Protocol, Tier
from pytest_baseline.model.results import Counts, Results
from pytest_baseline.model.situation import Situation
from pytest_baseline.model.snapshot import Snapshot, TierRun
from pytest_baseline.rules.judge import judge

LINUX, MAC, TODAY = "linux-py3.13", "darwin-py3.11", "2027-01-10"
PASSING = {f"t.py::test_{number}": "passed" for number in range(40)}


def run(outcomes=PASSING, environment=LINUX, **figures):
    """`outcomes` are by full id."""
    cases = {}
    for test, status in outcomes.items():
        function, bracket, parameters = test.partition("[")
        cases.setdefault(function, {})[bracket + parameters] = status
    tally = Counter(outcomes.values())
    counts = Counts(*(tally[status] for status in ("passed", "failed", "skipped", "error")))
    return TierRun(environment, **{"machine": "one", "results": Results(counts, cases), **figures})


def protocol(policy=None, **keys):
    return Protocol({"unit": Tier("unit", **{"pytest": (), **keys})}, policy or Policy())


def situation(baseline, now, **fields):
    defaults = {"protocol": protocol(), "change": Change("abc"), "today": TODAY}
    return Situation(baseline=baseline, snapshot=Snapshot({"unit": now}), **defaults | fields)


def recorded(now, onto=None, **fields):
    return accepting(situation(onto or Baseline(0, "", ""), now, **fields), lambda path: None, "why")


def found(situation):
    return [(finding.metric, finding.subject) for finding in judge(situation).findings]


def compare(before, now, **fields):
    return found(situation(recorded(before), now, **fields))


def edited(baseline, **marks):
    return replace(baseline, tiers={"unit": {LINUX: replace(baseline.tiers["unit"][LINUX], **marks)}})
