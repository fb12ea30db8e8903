import pytest

from pytest_baseline.model.errors import ReportError
from pytest_baseline.model.results import Counts, Failure, Results

NESTED = """TAP version 14
# Subtest: cart
    ok 1 - adds \\# SKIP
    not ok 2 - totals
      ---
      duration_ms: 250
      location: 'cart.js:4:1'
      error: |-
        3 is not 4
        ok 9 - quoted
      ...
    not ok 3 - ships # todo soon
    1..3
not ok 1 - cart
ok 2 - pays # Skipped: offline
1..2
"""


def test_only_leaves_count(results, outcomes):
    assert outcomes(NESTED) == {
        "cart::adds # SKIP": "passed",
        "cart::totals": "failed",
        "cart::ships": "skipped",
        "pays": "skipped",
    }
    read = results(NESTED)
    assert read.failures == {"cart::totals": Failure("3 is not 4", "cart.js", 4)}
    assert (read.seconds, read.parts) == ({"cart::totals": 0.25}, {})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1..2\nok 1 starts in 12ms\nnot ok 2 stops # in 3 ms\n", {"starts": "passed", "stops": "failed"}),
        ("1..2\nok 1\nnot ok\n", {"(unnamed)": "passed", "(unnamed)#2": "failed"}),
        ("TAP version 13\n# cart\nok 1 should be equal\n1..1\n", {"cart::should be equal": "passed"}),
        ("1..1\nnot ok 1 - a.js # time=2ms {\n    1..1\n    not ok 1 - b # time=1ms\n}\n", {"a.js::b": "failed"}),
        ("t/a.t ..\n1..1\nok 1 - x\nok\nt/b.t ..\nok 1 - x\n1..1\nok\n", {"t/a.t::x": "passed", "t/b.t::x": "passed"}),
        ("> shop@1.0.0 test\n\n1..1\nok 1 - a\nokay, done\n", {"a": "passed"}),
    ],
    ids=["bats", "unnamed", "tape", "vitest", "prove", "noise"],
)
def test_dialects(outcomes, text, expected):
    assert outcomes(text) == expected


def test_a_parent_that_fails_alone_is_not_lost(results):
    read = results("    ok 1 - child\n    1..1\nnot ok 1 - parent\n1..1\n", succeeded=True)
    assert (read.counts, read.parts) == (Counts(passed=1), {"parent": {"": "failed"}})


def test_a_plan_of_nothing(results):
    assert results("1..0 # SKIP no database\n") == Results()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ok 1 - a\n", "no plan"),
        ("1..3\nok 1 - a\n", "1 tests of 3 planned"),
        ("1..1\nok 1 - a\nBail out! no database\n", "no database"),
        ("1..1\nok 1 - a {\n    ok 1 - b\n", "subtest has no end"),
    ],
)
def test_an_unfinished_stream_is_refused(results, text, cause):
    with pytest.raises(ReportError, match=cause):
        results(text)
