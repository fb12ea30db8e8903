"""`check` skips a tier whose inputs are unchanged."""

import pytest
from harness import findings

PROTOCOL = """\
[tiers.unit]
pytest = ["tests"]

[tiers.site]
{}
test = "python {}"
"""
BUILD = """\
import os

with open(os.environ["RUNS"], "a") as runs:
    runs.write("x")
assert "broken" not in open(os.path.join(os.path.dirname(__file__), "page.txt")).read()
"""


@pytest.mark.parametrize(("key", "script"), [('cwd = "site"', "build"), ('inputs = ["site"]', "site/build")])
def test_a_tier_runs_again_only_when_its_inputs_change(project, key, script):
    runs = project.root.with_name("runs.txt")
    project.env["RUNS"] = str(runs)
    project.write("site/build", BUILD)
    project.write("site/package.json", "{}")
    project.write("site/page.txt", "Welcome\n")
    project.protocol(PROTOCOL.format(key, script))
    project.init()
    project.gate("check")
    runs.write_text("")

    project.break_the_cap()
    signal = project.gate("check")
    assert signal["decision"] == "STOP" and "site: not run again, since its inputs are unchanged" in signal["notes"]
    assert runs.read_text() == ""

    project.gate("eval")
    assert runs.read_text() == "x"

    project.write("site/page.txt", "broken\n")
    assert ("test_failed", "exit code") in findings(project.gate("check"))
