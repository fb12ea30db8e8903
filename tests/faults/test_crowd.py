"""Eight gates at once in one working tree."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import BASELINE, PROTOCOL, Project, findings


def at_once(project, commands):
    with ThreadPoolExecutor(len(commands)) as pool:
        return list(pool.map(lambda command: project.gate(*command), commands))


def test_no_number_is_issued_twice(gated):
    signals = at_once(gated, [("update", "--reason", f"Gate {number}") for number in range(8)])
    issued = sorted(signal["baseline_id"] for signal in signals if signal["updated"])
    assert issued == [f"BL-{number + 2:03d}" for number in range(len(issued))] != []
    assert sorted(set(re.findall(r"BL-\d+", gated.read(BASELINE)))) == ["BL-001", *issued]
    for signal in signals:
        assert signal["updated"] or "another gate changed" in signal["summary"] or BASELINE in signal["summary"]
    assert gated.gate("check")["decision"] == "PROCEED"


def test_each_gets_the_verdict_that_it_would_get_alone(gated):
    gated.env["API_TOKEN"] = "a-secret-that-is-masked-in-logs"
    gated.write("build.sh", "rm -rf dist; sleep 0.2; mkdir dist && echo page > dist/index.html\n")
    gated.protocol('[tiers.unit]\npytest = ["tests"]\n\n[tiers.site]\nbuild = "sh build.sh"\nartifacts = "dist"')
    gated.gate("update", "--reason", "A site")
    gated.commit()
    gated.break_the_cap()
    for signal in at_once(gated, [("eval",), ("check",)] * 4):
        assert findings(signal) == [("test_failed", "tests/test_fees.py::test_fee_is_capped")], signal["summary"]


def test_one_restore_is_done_and_one_undo_reverses_it(gated):
    gated.gate("check")
    gated.break_the_cap()
    broken = gated.files()
    signals = at_once(gated, [("restore", "--apply")] * 8)
    assert sorted(len(signal["changes"]) for signal in signals) == [0] * 7 + [1]
    gated.gate("restore", "--undo")
    assert gated.files() == broken


def test_installs_end_as_one_would(gated, tmp_path):
    gated.env["HOME"] = str(tmp_path)
    before, hosts = gated.files(), ["claude", "codex", "gemini", "opencode"]
    assert {signal["exit_code"] for signal in at_once(gated, [("install", "--host", host) for host in hosts * 2])} == {
        0
    }
    assert gated.gate("uninstall")["hosts"] == hosts
    assert gated.files() == before


@pytest.fixture
def slow_home(project, tmp_path):
    """A home on a slow disk, so that every gate has read a file before the first one replaces it."""
    (home := tmp_path / "home").mkdir()
    site = "import sys, time\nsys.addaudithook(lambda event, _: event == 'os.rename' and time.sleep(0.05))\n"
    project.write("slow/sitecustomize.py", site)
    for name in ("XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME"):
        project.env.pop(name, None)
    project.env |= {"HOME": str(home), "PYTHONPATH": str(project.root / "slow")}
    return Project(home)


def test_global_installs_keep_each_others_entries(project, slow_home):
    hosts = ["claude", "codex", "gemini", "opencode"]
    signals = at_once(project, [("install", "--global", "--host", host) for host in hosts])
    assert {signal["exit_code"] for signal in signals} == {0}
    assert project.gate("uninstall", "--global")["hosts"] == hosts
    assert not list(slow_home.root.iterdir())


def test_switches_in_several_projects_keep_each_other(project, slow_home, tmp_path):
    projects = [Project(tmp_path / f"project-{number}") for number in range(8)]
    for each in projects:
        each.env = project.env
        each.write(PROTOCOL, "")
    with ThreadPoolExecutor(8) as pool:
        assert {signal["exit_code"] for signal in pool.map(lambda p: p.gate("hook", "off", "stop"), projects)} == {0}
    assert len(json.loads(slow_home.read(".config/pytest-baseline/hooks.json"))) == 8
