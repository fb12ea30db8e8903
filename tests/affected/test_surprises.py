"""Tests, hooks and plugins that behave otherwise without the rest of the suite."""

import pytest
from harness import CONFTEST, findings

RATES, TESTS = "library/rates.py", "tests/test_rates.py"
# As pytest-dependency and the recipe for incremental tests do.
DEPENDENCY = """
PASSED = set()

def pytest_runtest_logreport(report):
    if report.when == "call" and report.passed:
        PASSED.add(report.head_line)

def pytest_runtest_setup(item):
    if item.name == "test_second" and "test_first" not in PASSED:
        pytest.skip("it depends on test_first")
"""
LOOK_UP = """
def pytest_collection_modifyitems(items):
    {item.name: item for item in items}["test_fee_is_capped"].add_marker("filterwarnings")
"""
# As syrupy does, which fails the run for each snapshot whose test is gone from a file that was collected.
UNUSED = """
NAMES = set()

def pytest_collection_modifyitems(items):
    NAMES.update(item.name for item in items)

def pytest_sessionfinish(session):
    if len(NAMES & {"test_first", "test_second"}) == 1:
        session.exitstatus = 1
"""


def check(project):
    signal = project.gate("check", "--affected")
    return findings(signal), signal["tiers"]["unit"]["affected"]["everything"]


def prime(project, hooks="", more_tests=""):
    project.append(CONFTEST, hooks)
    project.write(RATES, "def first():\n    return 1\n\ndef second():\n    return 2\n")
    tests = "def test_first():\n    assert first() == 1\n\ndef test_second():\n    assert second() == 2\n"
    project.write(TESTS, "from library.rates import *\n\n" + tests + more_tests)
    project.gate("update", "--reason", "New tests")
    project.commit()
    project.append(RATES, "\n")  # or the update's verdict would be reused
    assert not check(project)[0]


@pytest.mark.parametrize("hooks", [DEPENDENCY, LOOK_UP], ids=["a dependency", "a hook that needs another test"])
def test_a_test_that_does_not_run_by_itself_runs_with_the_others(gated, hooks):
    prime(gated, hooks)
    gated.replace(RATES, "return 2", "return 1 + 1")
    assert not check(gated)[0]
    gated.replace(RATES, "return 1 + 1", "return 33")
    assert check(gated)[0] == [("test_failed", f"{TESTS}::test_second")]


def test_a_test_that_was_skipped_for_a_failure_runs_once_that_is_fixed(gated):
    prime(gated, DEPENDENCY)
    gated.write(RATES, "def first():\n    return 11\n\ndef second():\n    return 22\n")
    assert ("test_failed", f"{TESTS}::test_first") in check(gated)[0]
    gated.replace(RATES, "return 11", "return 1")
    assert check(gated)[0] == [("test_failed", f"{TESTS}::test_second")]


def test_a_known_skip_does_not_make_everything_run(gated):
    prime(gated, more_tests="\nimport pytest\n\ndef test_third():\n    first()\n    pytest.skip()\n")
    for old, new in (("return 1", "return 11"), ("return 11", "return 1")):
        gated.replace(RATES, old, new)
        assert not check(gated)[1]


def test_a_plugin_still_sees_the_other_tests_of_a_chosen_file(gated):
    prime(gated, UNUSED)
    gated.replace(RATES, "return 2", "return 1 + 1")
    assert check(gated) == ([], "")
