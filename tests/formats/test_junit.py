from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pytest_baseline.formats import outcomes as collecting
from pytest_baseline.model.results import Counts, Failure, Results

PASS = '<testcase classname="Cart" name="adds" time="1"/>'
FAIL = '<testcase classname="Cart" name="adds" time="2"><failure message="no"/></testcase>'


def suite(*cases, header='name="shop"'):
    return f"<testsuites><testsuite {header}>{''.join(cases)}</testsuite></testsuites>"


@pytest.mark.parametrize(
    ("attributes", "body", "status"),
    [
        ("", "<system-out>failure</system-out>", "passed"),
        ("", "<failure/><failure/>", "failed"),
        ("", "<error/><rerunError/>", "error"),
        ("", "<skipped/>", "skipped"),
        ("", '<skipped type="todo"/><failure/>', "skipped"),
        ("", "<skipped/><failure/>", "failed"),
        ("", "<flakyFailure/>", "passed"),
        ('status="run"', "", "passed"),
        ('status="disabled"', "<system-out/>", "skipped"),
        ('status="Errored"', "", "error"),
        ('status="fail"', "", "failed"),
    ],
)
def test_status(outcomes, attributes, body, status):
    case = f'<testcase classname="Cart" name="adds" {attributes}>{body}</testcase>'
    assert outcomes(suite(case, header='tests="9" failures="9"')) == {"Cart::adds": status}


@pytest.mark.parametrize(
    ("header", "attributes", "function"),
    [
        ('name="Linux-c++"', 'classname="adds" name="adds"', "adds"),
        ('name="cart"', 'classname="test" name="adds"', "cart::adds"),
        ('name="a.test.js" file="a.test.js"', 'classname="cart" name="adds"', "a.test.js::adds"),
        ("", 'classname="Chrome_Headless_131_0_6778_85_(Linux_x86_64).cart" name="adds"', "cart::adds"),
        ("", 'classname="spec.cart" name="is #&lt;Cart:0x00007f3a9c0b1d20>"', "spec.cart::is #<Cart:0x>"),
        ("", 'classname="BASE/t/a.js" name="reads file://BASE/data.txt"', "t/a.js::reads data.txt"),
        ("", 'classname="/api/users" name="lists"', "/api/users::lists"),
        ("", 'classname="Cart" name="two&#10;lines"', r"Cart::two\nlines"),
        ("", 'classname="Cart" name="a\u200d\U0001fae9"', "Cart::a\u200d\U0001fae9"),
        ('xmlns="urn:x"', 'classname="Cart" name="adds"', "Cart::adds"),
    ],
)
def test_identity_is_the_same_on_any_machine(outcomes, tmp_path, header, attributes, function):
    case = f"<testcase {attributes.replace('BASE', tmp_path.as_posix())}/>"
    assert outcomes(suite(case, header=header)) == {function: "passed"}


def test_failure_has_its_place_and_a_short_message(results, tmp_path):
    case = f'<testcase classname="C" name="n" file="{tmp_path}/t/a.js" line="7" time="0,5">'
    read = results(suite(case + "<failure>\n&#x1B;[31m3 is\n not 4&#x1B;[0m\x00\n\nat a.js</failure></testcase>"))
    assert read.failures == {"C::n": Failure("3 is not 4", "t/a.js", 7)}
    assert read.seconds == {"C::n": 0.5}


def test_mixed_outcomes_stand_when_the_runner_failed(results):
    read = results(suite(PASS), suite(FAIL))
    assert read.cases == {"Cart::adds": {"": "passed", "#2": "failed"}}
    assert (list(read.failures), read.flaky, read.seconds) == (["Cart::adds#2"], set(), {"Cart::adds": 3})


def test_mixed_outcomes_are_one_flaky_case_when_the_runner_succeeded(results):
    read = results(suite(FAIL, FAIL, PASS), succeeded=True)
    assert read.counts == Counts(passed=1, failed=2)
    assert (read.cases, read.failures, read.flaky) == ({"Cart::adds": {"": "passed"}}, {}, {"Cart::adds"})


def test_a_runner_that_succeeded_excuses_no_plain_failure(outcomes):
    assert outcomes(suite(FAIL, FAIL), succeeded=True) == {"Cart::adds": "failed", "Cart::adds#2": "failed"}


def test_pytest_reruns_count_once_even_with_other_tests_between(results):
    other = '<testcase classname="Cart" name="other"><error/></testcase>'
    assert results(suite(PASS, other, FAIL, header='name="pytest" tests="2"')).counts == Counts(failed=1, errors=1)
    assert results(suite(PASS, PASS, header='name="pytest" tests="2"')).counts == Counts(passed=2)


def test_a_suites_own_error_counts(outcomes):
    assert outcomes(suite('<error message="no database"/>')) == {"shop::(suite)": "error"}


def test_no_tests(results):
    assert results("<testsuites/>") == Results()


def test_a_file_of_many_chunks_keeps_every_outcome_and_bounds_the_details(results, monkeypatch):
    monkeypatch.setattr(collecting, "MAX_TIMINGS", 100)
    monkeypatch.setattr(collecting, "MAX_DETAILED_FAILURES", 100)
    body = "<failure>" + "&#x1B;" * 20 + "</failure><system-out/><system-err/>"
    cases = (f'<testcase classname="C" name="t{n}" time="{n}">{body * (n % 2)}</testcase>' for n in range(5000))
    read = results(suite(*cases, header='name="pytest"'))
    assert read.counts == Counts(passed=2500, failed=2500)
    assert len(read.failures) == 2500
    assert len(set(map(id, read.failures.values()))) == 101
    assert len(read.seconds) <= 100
    assert read.seconds["C::t4999"] == 4999


BODIES = {"passed": "", "failed": "<failure/>", "skipped": "<skipped/>", "error": "<error/>"}


@settings(derandomize=True, max_examples=50, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.text("ab<&é'", min_size=1, max_size=2), st.sampled_from(list(BODIES)))))
def test_every_case_gets_an_identity_of_its_own(outcomes, cases):
    written = (f'<testcase classname="C" name={quoteattr(name)}>{BODIES[status]}</testcase>' for name, status in cases)
    assert sorted(outcomes(suite(*written)).values()) == sorted(status for _, status in cases)
