import json

import pytest

from pytest_baseline.formats.report import UnfinishedRun
from pytest_baseline.model.results import Counts, Failure


def case(title, status, **more):
    return {"ancestorTitles": ["cart"], "title": title, "status": status, "failureMessages": [], **more}


@pytest.fixture
def jest(results, tmp_path):
    def jest(*tests, message="", **more):
        (tmp_path / "a.test.js").touch()
        file = {"name": str(tmp_path / "a.test.js"), "status": "failed", "message": message, "assertionResults": tests}
        return results(json.dumps({"numFailedTestSuites": 1, "numTotalTests": 0, "testResults": [file], **more}))

    return jest


def test_outcomes(jest):
    why = "Error: \x1b[2mexpect\x1b[22m\n\nExpected: 4\nReceived: 3\n    at Object.run (a.test.js:2:1)"
    read = jest(
        case("adds", "passed", invocations=2, duration=None),
        case("totals", "failed", failureMessages=[why], location={"line": 2}),
        case("ships", "todo", location=None),
        case("pays", "pending"),
    )
    assert (read.counts, read.flaky) == (Counts(passed=1, failed=1, skipped=2), {"a.test.js::cart > adds"})
    failure = Failure("Error: expect Expected: 4 Received: 3", "a.test.js", 2)
    assert read.failures == {"a.test.js::cart > totals": failure}


def test_a_file_that_fails_outside_its_tests(jest):
    unloaded = jest(message="  ● Test suite failed to run\n\n    Cannot find module 'pg'\n\n    > 1 | load()")
    assert unloaded.counts == Counts(errors=1)
    assert unloaded.failures == {"a.test.js": Failure("Cannot find module 'pg'", "a.test.js")}
    assert jest(case("adds", "passed"), message="afterAll broke").parts == {"a.test.js::(file)": {"": "error"}}


def test_an_interrupted_run_is_refused(jest):
    with pytest.raises(UnfinishedRun):
        jest(case("adds", "passed"), wasInterrupted=True)
