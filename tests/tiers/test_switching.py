"""A project that opencode-auto-qcgates has gated keeps its history."""

import json
import shutil

import pytest
from harness import BASELINE, PROTOCOL
from lxml import etree

from pytest_baseline.store import protocol_file

PROSE = """<stage name="Test">
Run `pytest`, then `npm test` in `site`.
</stage>

<baseline_thresholds>
| Metric | Threshold | Direction |
|--------|-----------|-----------|
| **Coverage** | > 3% change | Any |
| Build time | > 25% increase | Up only |
{rows}
<decision_matrix>
| Current | New | Update? |
|---|---|---|
| PASS | PASS | Yes, if threshold met |
</decision_matrix>
</baseline_thresholds>
"""
ENTRY = "<Entry><BaselineId>BL-{0:03}</BaselineId><Date>2026-01-{0:02}</Date><Reason>Step {0}</Reason></Entry>"
OLD = """<?xml version="1.0" encoding="UTF-8"?>
<!-- Kept by the release crew -->
<TestingBaseline>
  <Metadata><BaselineId>BL-{last:03}</BaselineId><Framework>Python</Framework></Metadata>
  <!-- The lending service -->
  <Solution>
    <UnitTests><Passed>1,204</Passed><Failed>0</Failed><Duration>2.5s</Duration></UnitTests>
    <SmokeTests><Passed>6</Passed><Failed>None</Failed></SmokeTests>
    <E2ETests><Status>Planned</Status></E2ETests>
    <Coverage><LineRate>88.0</LineRate></Coverage>
  </Solution>
  <FailedTests><Test><Name>None</Name></Test></FailedTests>
  <Dependencies><Backend><BuildTooling>hatch</BuildTooling></Backend></Dependencies>
  <Changelog><!-- Any order -->{entries}</Changelog>
</TestingBaseline>
"""


def contents(text):
    root = etree.fromstring(text.encode())
    nodes = root.xpath("//comment() | //*[not(parent::Metadata and self::BaselineId)]")
    return {(str(node.tag), (node.text or "").strip()) for node in nodes}


@pytest.mark.parametrize("numbers", [(3, 2, 1), range(1, 13)], ids=["newest first", "long and oldest first"])
def test_the_history_goes_on(project, numbers):
    last = max(numbers)
    old = OLD.format(last=last, entries="".join(map(ENTRY.format, numbers)))
    prose = PROSE.format(rows="")
    project.write(BASELINE, old)
    project.write(PROTOCOL, prose)
    project.commit()
    shown = project.gate("status")
    assert (shown["baseline_id"], shown["tiers"]["Solution"]["tests"]["passed"]) == (f"BL-{last:03}", 1210)
    report = project.cli("report").stdout
    assert f"BL-{last:03}" in report and "Solution" in report
    assert "init" in project.gate("eval")["summary"]

    assert project.gate("init")["exit_code"] == 0
    assert project.read(PROTOCOL).startswith(prose) and project.read(BASELINE) == old
    assert project.gate("update", "--reason", "Switch")["baseline_id"] == f"BL-{last + 1:03}"
    assert contents(old) <= contents(project.read(BASELINE))
    assert '<Threshold metric="coverage" limit="3' in project.read(BASELINE)
    assert project.gate("eval")["decision"] == "PROCEED"


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_rows_for_backend_and_frontend_name_the_tiers(project):
    rows = "| Coverage (backend) | > 4% change | Any |\n| Coverage (Frontend) | > 6% drop | Down only |\n"
    project.write(PROTOCOL, PROSE.format(rows=rows))
    project.write("site/package.json", json.dumps({"scripts": {"test": "node --test"}}))
    project.write("site/a.test.js", "")
    signal = project.gate("init", "--dry-run")
    assert signal["exit_code"] == 0, signal["summary"]
    protocol = protocol_file.parse(signal["proposal"]["protocol"].encode())
    assert protocol.tiers["frontend"].cwd == "site"
    assert [protocol.policy.threshold("coverage", tier).limit for tier in ("backend", "frontend")] == [4, 6]
