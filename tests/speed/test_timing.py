"""A suspicion of slower tests is put to the reference revision on the same machine."""

import pytest
from harness import FEES, findings

SLOW_MACHINE = """
import os, time
time.sleep(float(os.environ.get("LAG", 0)))
"""


@pytest.mark.parametrize("cause", ["code", "machine"])
def test_only_slower_code_raises_an_alarm(project, cause):
    project.append("tests/conftest.py", SLOW_MACHINE)
    project.init()
    if cause == "code":
        project.replace(
            FEES, "    return days * 0.5", "    __import__('time').sleep(days == 25 and 8)\n    return days * 0.5"
        )
    else:
        project.append(FEES, "# Fees are in pounds.\n")
        project.env["LAG"] = "8"
    signal = project.gate("check")
    if cause == "code":
        assert findings(signal) == [("duration", "tests")]
        assert "most of all tests/test_fees.py::test_fee_is_never_negative" in signal["violations"][0]["message"]
    else:
        assert signal["decision"] == "PROCEED"
        assert any("so is the earlier revision" in note for note in signal["notes"])


def test_an_update_takes_a_slower_suite_without_timing_it_again(gated):
    runs = gated.root.with_name("runs.txt")
    gated.append(FEES, f"\nopen({str(runs)!r}, 'a').write('x')\n__import__('time').sleep(7)\n")
    assert gated.gate("update", "--reason", "Slower on purpose")["updated"]
    assert runs.read_text() == "x"
