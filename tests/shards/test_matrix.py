"""A baseline from a laptop, judged where other tests and other lines run."""

import re

import pytest
from harness import BASELINE, FEE_TESTS, findings

NATIVE = "import os\n\nif os.getenv('LAPTOP'):\n" + "".join(f"    STEP_{n} = {n}\n" for n in range(10))
TESTS = """\
import os

import pytest
from library import native


@pytest.mark.skipif(not os.getenv("LAPTOP"), reason="another platform")
@pytest.mark.parametrize("n", range(10))
def test_step(n):
    assert getattr(native, f"STEP_{n}") == n


if os.getenv("LAPTOP"):

    def test_only_there():
        assert native.STEP_1 == 1
"""


@pytest.fixture
def elsewhere(project):
    project.write("library/native.py", NATIVE)
    project.write("tests/test_native.py", TESTS)
    project.env["LAPTOP"] = "1"
    project.init()
    del project.env["LAPTOP"]
    project.write(BASELINE, re.sub(r"\w+-py3\.\d+", "laptop-py3.10", project.read(BASELINE)))
    project.commit()
    project.git("switch", "-c", "topic")
    return project


def test_only_the_changes_own_doing_is_a_finding(elsewhere):
    elsewhere.append("library/native.py", "# A remark\n")
    elsewhere.append("tests/test_native.py", "\n\ndef test_new():\n    assert native.os is os\n")
    assert findings(elsewhere.gate("eval", "--ref", "main")) == []
    elsewhere.replace(FEE_TESTS, "def test_fee_grows", "@pytest.mark.skip\ndef test_fee_grows")
    assert findings(elsewhere.gate("eval", "--ref", "main")) == [("test_skipped", f"{FEE_TESTS}::test_fee_grows_daily")]


def test_recording_an_environment_leaves_the_other_and_hides_nothing(elsewhere):
    file = str(elsewhere.root.with_name("job.json"))
    elsewhere.gate("eval", "--save", file)
    assert elsewhere.gate("update", "--from", file, "--reason", "Record CI")["updated"]
    assert "laptop-py3.10" in elsewhere.read(BASELINE)
    assert elsewhere.gate("eval")["decision"] == "PROCEED"
    assert {row["reason"] for row in elsewhere.gate("eval", "--ref", "main")["violations"]} == {"BL-002: Record CI"}
