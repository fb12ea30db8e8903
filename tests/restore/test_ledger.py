"""What the ledger tells from a series of verdicts."""

import time

import pytest

from pytest_baseline.gate import signals
from pytest_baseline.gate.signalling.attempts import entered
from pytest_baseline.store import ledger


def attempt(root, tree, names, figure=None):
    rows = [dict.fromkeys(("id", "metric", "tier", "subject", "message", "reason"), name) for name in names]
    rows = [row | {"current": figure} for row in rows]
    decision = "STOP" if names else "PROCEED"
    return entered(str(root), signals.blank("", tree=str(tree), decision=decision, violations=rows))


@pytest.mark.parametrize(
    ("series", "loop", "back"),
    [
        ("a a", None, ""),
        ("a a a", "same", ""),
        ("ab ba ab", "same", ""),
        ("a b a", "swing", "a"),
        ("ab a ab", "swing", "b"),
        ("a ab a", None, ""),
        ("abc ab a", None, ""),
        ("a - a", None, "a"),
        ("a - a a", None, "a"),
        ("a a a b", None, ""),
        ("- - -", None, ""),
    ],
)
def test_loops_and_returns(tmp_path, series, loop, back):
    for tree, names in enumerate(series.split()):
        signal = attempt(tmp_path, tree, names.strip("-"))
    assert (signal["loop"], signal["came_back"]) == (loop, list(back))
    assert any("Stop trying" in action for action in signal["next_actions"]) == bool(loop)


def test_the_same_tree_is_one_attempt(tmp_path):
    assert [attempt(tmp_path, tree, "a")["loop"] for tree in "111223"] == [*[None] * 5, "same"]


def test_a_figure_that_moves_is_no_loop(tmp_path):
    assert not any(attempt(tmp_path, figure, "a", figure)["loop"] for figure in (70, 75, 78))


def test_attempts_on_different_days_are_no_loop(tmp_path, monkeypatch):
    for day in range(3):
        monkeypatch.setattr(time, "time", lambda day=day: day * 86400.0)
        assert not attempt(tmp_path, day, "a")["loop"]


def test_it_is_bounded(tmp_path):
    for tree in range(ledger.MOST_ATTEMPTS + 5):
        attempt(tmp_path, tree, [f"{tree}-{n}" for n in range(ledger.MOST_FINDINGS + 5)])
    kept = ledger.load(str(tmp_path))
    assert len(kept["attempts"]) == ledger.MOST_ATTEMPTS
    assert len(kept["attempts"][0]["ids"]) == len(kept["verdict"]["violations"]) == ledger.MOST_FINDINGS
