"""The real hosts, driven by a mock model that breaks the code, says that it is done, and then fixes it."""

import pytest
from harness import FEES
from host_sessions import Host, eventually
from mock_model import MockModel, Shell

every_host = pytest.mark.parametrize("name", ["claude", "codex", "gemini", "opencode1", "opencode2"])
BREAK, FIX = (Shell(f"cp drafts/{draft}.txt {FEES}") for draft in ("broken", "fixed"))


@pytest.fixture
def host(gated, name):
    host = Host(name, gated)
    gated.write("drafts/broken.txt", gated.read(FEES).replace("return 20", "return 25"))
    gated.write("drafts/fixed.txt", gated.read(FEES).replace("return 20", "return 20  # the cap"))
    gated.env = {key: value for key, value in gated.env.items() if not key.startswith("XDG_")} | {
        "HOME": str(host.home)
    }
    done = gated.cli("install", "--host", name.rstrip("12"))
    assert done.returncode == 0, done.stdout + done.stderr
    gated.commit()
    return host


def ends_after(model, requests, name):
    """OpenCode's follow-ups arrive after `run` has exited."""
    late = name.startswith("opencode")
    return model.wait_for(requests, 60 * late) and not model.wait_for(requests + 1, 4 * late)


def last_decision(project):
    signal = project.gate("status")
    return signal["decision"] or signal["last_decision"]


@every_host
def test_a_broken_change_is_sent_back_and_the_fixed_one_goes_through(gated, host, name):
    with MockModel(BREAK, "All done.", FIX, "Fixed.") as model, host.session(model) as output:
        # Only the hook runs the gate here, so this verdict is that of the second stop.
        assert eventually(lambda: last_decision(gated) == "PROCEED", 60), output
        assert ends_after(model, 4, name), output
    assert "Baseline BL-001: 31 tests" in model.requests[0]
    assert "pytest-baseline: STOP" not in model.requests[1]
    assert "pytest-baseline: STOP, 1 new failure against BL-001" in model.requests[2]
    assert "tests/test_fees.py::test_fee_is_capped" in model.requests[2]
    assert "# the cap" in gated.read(FEES)


@every_host
def test_an_agent_that_never_fixes_it_is_let_go_after_three_holds(gated, host, name):
    with MockModel(BREAK) as model, host.session(model) as output:
        assert ends_after(model, 5, name), output
    assert "tell the user that the verdict stands" in model.requests[4]
    if name in ("claude", "gemini"):  # the others do not print it in a one-shot run
        assert "this verdict stands" in output


@pytest.mark.parametrize("name", ["opencode1", "opencode2"])
def test_a_global_plugin_beside_the_projects_sends_one_prompt(gated, host, name):
    gated.gate("install", "--global", "--host", "opencode")
    gated.gate("hook", "trust")
    with MockModel(BREAK, "All done.", FIX, "Fixed.") as model, host.session(model) as output:
        assert eventually(lambda: last_decision(gated) == "PROCEED", 60), output
        assert ends_after(model, 4, name), output
    assert model.requests[3].count("pytest-baseline: STOP") == 1
