import pytest
from harness import BASELINE, PROTOCOL

from pytest_baseline.agents import doctor, install
from pytest_baseline.agents.place import Place
from pytest_baseline.gate.doctor import rehearsal
from pytest_baseline.model.errors import GateError


@pytest.fixture
def examine(gated, monkeypatch):
    """The checks that are not ok, without the slow proof."""
    monkeypatch.setattr(doctor, "rehearse", str)
    monkeypatch.setattr(doctor, "has_sdk", lambda: True)
    install.install(Place(gated.root), ["claude", "gemini"], [], dry_run=False)

    def faults():
        signal = doctor.doctor(str(gated.root))
        found = {check["name"]: f"{check['state']}: {check['detail']}" for check in signal["checks"]}
        assert signal["exit_code"] == (4 if any(line.startswith("fail") for line in found.values()) else 0)
        return {name: line for name, line in found.items() if not line.startswith("ok")}

    return faults


def test_a_sound_project_passes_and_is_left_as_it_was(gated):
    gated.gate("install", "--host", "opencode")
    gated.commit()
    done = gated.cli("doctor", cwd="tests")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "PROCEED, and STOP once it was broken" in done.stdout
    assert "hosts start pytest-baseline" in done.stdout
    assert gated.git("status", "--short") == ""


def test_a_gate_that_lets_broken_code_through_fails_the_proof(monkeypatch):
    monkeypatch.setattr(rehearsal, "ARGUMENTS", ("-c", """print('{"summary": "fine", "violations": []}')"""))
    with pytest.raises(GateError, match="`eval` exited with 0"):
        rehearsal.rehearse()


def test_damaged_files_are_named(gated, examine):
    assert examine() == {}
    gated.delete(BASELINE)
    gated.protocol("[tiers.unit]\npytets = []")
    faults = examine()
    assert "pytest-baseline init" in faults[BASELINE]
    assert "pytets" in faults[PROTOCOL]


def test_missing_tools_are_named_and_nothing_is_run(gated, examine):
    gated.protocol(
        '[tiers.web]\ntest = "A=1 no-such-tool run"\n[tiers.far]\ntest = "no-such-tool"\nwhen = "ci"\n'
        '[tiers.lost]\ncwd = "gone"\ntest = "true"\n[tiers.fine]\ntest = "touch ran"\nlint = "cd x && ./lint"'
    )
    faults = examine()
    assert set(faults) == {"tier web", "tier far", "tier lost"}
    assert faults["tier web"].startswith("fail: cannot find no-such-tool")
    assert faults["tier far"].startswith("warn")
    assert not (gated.root / "ran").exists()


def test_each_hosts_wiring_is_checked_apart(gated, examine):
    gated.write(".gemini/settings.json", "{}")
    gated.write(".claude/settings.local.json", '{"disableAllHooks": true}')
    assert examine() == {
        "claude": "warn: disableAllHooks in .claude/settings.local.json switches the hooks off",
        "gemini": "fail: missing or out of date: .gemini/settings.json; run `pytest-baseline install`",
    }
    gated.write(".gemini/settings.json", "{")
    assert ".gemini/settings.json" in examine()["agents"]


def test_a_broken_environment_a_switch_and_missing_trust_show(gated, examine, home):
    gated.write(".venv/bin/pytest-baseline", "")
    gated.gate("hook", "off", "stop")
    install.install(Place(home, is_global=True), ["codex"], [], dry_run=False)
    faults = examine()
    assert faults["launch"].startswith("fail: hosts cannot start pytest-baseline")
    assert {"interpreter", "stop hook", "trust"} <= faults.keys()
