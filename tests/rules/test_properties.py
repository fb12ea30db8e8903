"""What holds for every baseline and every snapshot."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from rules.situations import LINUX, MAC, TODAY, found, recorded, run, situation

from pytest_baseline.gate.advancing.advance import improving
from pytest_baseline.model.figures import Build, Coverage
from pytest_baseline.model.finding import Acceptance
from pytest_baseline.model.snapshot import Problem
from pytest_baseline.rules.gains import fixed, gains
from pytest_baseline.rules.judge import judge

quick = settings(derandomize=True, database=None, deadline=None, max_examples=100)
RANK = ["PROCEED", "REVIEW", "STOP"].index
TESTS = [f"t.py::test_{name}" for name in ("a", "b", "c[1]", "c[2]", "c[3]")]
amounts = st.integers(0, 30)
states = st.fixed_dictionaries(
    {
        "outcomes": st.dictionaries(st.sampled_from(TESTS), st.sampled_from(["passed"] * 4 + ["failed", "skipped"])),
        "missed": amounts,
        "hidden": amounts,
        "size": amounts,
        "warnings": amounts,
        "seconds": amounts,
    }
)


def measured(state, environment=LINUX):
    """Of 100 statements, some are missed and some are behind a pragma."""
    valid = 100 - state["hidden"]
    return run(
        state["outcomes"],
        environment,
        coverage=Coverage(valid - state["missed"], valid, pragma_lines=state["hidden"]),
        build=Build(1.0, 1, 100 + state["size"], {}),
        lint={"E1": state["warnings"]},
        duration=float(state["seconds"]),
    )


@st.composite
def pairs(draw):
    """A state, and one that shares most of it, as a change does."""
    before, other = draw(states), draw(states)
    now = before | {key: other[key] for key in draw(st.sets(st.sampled_from(sorted(other)), max_size=3))}
    return before, now


@quick
@given(states)
def test_a_recorded_state_proceeds_with_no_gain(state):
    same = situation(recorded(measured(state)), measured(state))
    assert (found(same), list(gains(same.tiers[0]))) == ([], [])


@quick
@given(pairs(), st.sampled_from([LINUX, MAC]), st.integers(1, 30))
def test_a_worse_snapshot_never_gets_a_better_decision(pair, environment, step):
    before, now = pair
    baseline, outcomes = recorded(measured(before)), now["outcomes"]
    worse = [now | {key: now[key] + step} for key in ("missed", "hidden", "size", "warnings", "seconds")]
    for test in (test for test, status in outcomes.items() if status == "passed"):
        worse += [now | {"outcomes": outcomes | {test: status}} for status in ("failed", "skipped")]
    runs = [measured(state, environment) for state in worse]
    runs.append(replace(measured(now, environment), problems=(Problem("run_incomplete", "pytest", "killed"),)))
    decision = judge(situation(baseline, measured(now, environment))).decision
    for each in runs:
        assert RANK(judge(situation(baseline, each)).decision) >= RANK(decision)


@quick
@given(pairs())
def test_accepting_clears_every_review_and_no_stop(pair):
    now = situation(recorded(measured(pair[0])), measured(pair[1]))
    findings = judge(now).findings
    records = tuple(Acceptance.of(finding, "why", TODAY) for finding in findings)
    assert judge(replace(now, accepted=records)).findings == tuple(f for f in findings if f.severity == "STOP")


@quick
@given(pairs())
def test_an_automatic_update_loosens_nothing_and_settles(pair):
    earlier = recorded(measured(pair[0]))
    now = situation(earlier, measured(pair[1]))
    if judge(now).decision == "PROCEED":
        [view] = now.tiers
        improved = improving(now, lambda path: None, {"unit": fixed(view, view.results)}, "gains")
        again = replace(now, baseline=improved, earlier=earlier)
        assert (found(again), list(gains(again.tiers[0]))) == ([], [])


def test_hiding_untested_code_is_no_gain():
    hidden = run(coverage=Coverage(80, 80, pragma_lines=20))
    now = situation(recorded(run(coverage=Coverage(80, 100))), hidden)
    assert list(gains(now.tiers[0])) == []
    assert found(replace(now, baseline=improving(now, lambda path: None, {}, "more tests"))) == []


def test_small_losses_add_up_across_an_automatic_update():
    now = situation(recorded(run(coverage=Coverage(90, 100))), run(coverage=Coverage(86, 100)))
    improved = improving(now, lambda path: None, {}, "more tests")
    assert found(situation(improved, run(coverage=Coverage(82, 100)))) == [("coverage", "lines")]
