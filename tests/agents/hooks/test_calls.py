"""Hosts' dialects, trust, the switches, and calls that go wrong."""

import json
import sysconfig
import venv

import pytest
from harness import BASELINE, FEES, PROTOCOL, Project
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_baseline.agents.hooks.wording import LIMIT, at_stop
from pytest_baseline.gate.signals import blank


def test_cursor_and_copilot_are_answered_in_their_own_terms(agent, gated):
    cursor = {"cursor_version": "2", "cwd": "", "workspace_roots": [str(gated.root)]}
    assert "BL-001" in agent.hook("start", **cursor)["additional_context"]
    assert "BL-001" in agent.hook("start", timestamp="now")["additionalContext"]
    gated.break_the_cap()
    assert agent.stop(**cursor, status="aborted") == {}
    assert "STOP" in agent.stop(**cursor, status="completed")["followup_message"]
    assert "STOP" in agent.held(timestamp="now")


def test_a_global_hook_does_nothing_until_the_project_is_trusted(agent, gated):
    gated.break_the_cap()
    assert "hook trust" in agent.hook("start", "--global")["systemMessage"]
    assert agent.stop("--global") == {}
    assert not (gated.root / ".baseline").exists()
    gated.gate("hook", "trust")
    agent.held("--global")
    gated.gate("hook", "trust", "--revoke")
    assert agent.stop("--global") == {}


def test_a_global_hook_judges_in_the_projects_own_environment(agent, gated):
    venv.create(gated.root / ".venv", symlinks=True)
    packages = next(gated.root.glob(".venv/lib/*/site-packages"))
    (packages / "outer.pth").write_text(f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})")
    (packages / "only_here.py").touch()
    gated.write(".venv/bin/pytest-baseline", "")
    gated.append(".gitignore", ".venv/\n")
    gated.gate("hook", "trust")
    agent.start("--global")
    gated.append(FEES, "\nimport only_here\n")
    gated.break_the_cap()
    assert "1 new failure" in agent.held("--global")
    (packages / "outer.pth").unlink()
    assert "install or upgrade pytest-baseline" in agent.told("--global")


def test_a_project_without_a_gate_is_left_alone(tmp_path):
    project = Project(tmp_path / "plain")
    assert [project.cli("hook", event, "--host", "gemini").stdout for event in ("start", "stop")] == ["{}\n"] * 2
    assert not list(project.root.iterdir())


def test_the_hook_stays_with_its_project_but_follows_into_a_worktree(agent, gated, tmp_path):
    gated.env["CLAUDE_PROJECT_DIR"] = str(gated.root)
    other = gated.copy(tmp_path / "other")
    agent.start()
    other.break_the_cap()
    assert agent.stop(cwd=str(other.root)) == {}
    gated.git("worktree", "add", tmp_path / "worktree")
    Project(tmp_path / "worktree").break_the_cap()
    agent.held(cwd=str(tmp_path / "worktree" / "tests"))


def test_each_hook_can_be_switched_off_visibly_except_in_ci(agent, gated):
    gated.gate("hook", "off", "start")
    gated.gate("hook", "off", "stop")
    answer = agent.hook("start")
    assert answer.keys() == {"systemMessage"} and "hook on start" in answer["systemMessage"]
    assert agent.stop() == {}
    gated.break_the_cap()
    assert "the stop hook is off" in agent.told()
    assert gated.git("status", "--short") == "M library/fees.py"
    gated.env["CI"] = "true"
    agent.held()
    del gated.env["CI"]
    gated.gate("hook", "on", "stop")
    agent.held()


@pytest.mark.parametrize("payload", ["", "{", "[]", '{"cwd": 7, "session_id": {}}', '\ufeff{"cwd": "\\u0000"}'])
def test_an_odd_payload_falls_back_on_the_current_folder(agent, gated, payload):
    done = gated.cli("hook", "start", "--host", "claude", input=payload, cwd="tests")
    assert (done.returncode, done.stderr) == (0, "") and "BL-001" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ("stop --host vim", "--host is one of"),
        ("lunch --host codex", "upgrade"),
        ("stop --host=codex --budget soon", "number of seconds"),
        ("stop --host codex --fast", "install"),
    ],
)
def test_a_bad_call_is_a_warning(gated, arguments, remedy):
    done = gated.cli("hook", *arguments.split())
    assert done.returncode == 0 and remedy in json.loads(done.stdout)["systemMessage"]


@pytest.mark.parametrize("name", [BASELINE, PROTOCOL])
def test_a_file_that_was_broken_before_the_start_is_a_warning(agent, gated, name):
    gated.write(name, "<<<<<<< ours\n")
    assert "conflict markers" in agent.hook("start")["systemMessage"]
    assert agent.stop() == {}
    gated.break_the_cap()
    assert "conflict markers" in agent.told()


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.text(max_size=40), st.integers(1, 200), st.integers(1, 300), st.booleans())
def test_a_message_fits_and_keeps_its_instruction(text, length, count, hold):
    text *= length
    finding = {"metric": "test_failed", "tier": "unit", "subject": text, "message": text, "reason": text}
    signal = blank(text, decision="STOP", violations=[finding] * count, next_actions=[text], not_new=[text])
    answer = at_stop({"signal": signal, "hold": hold, "last": True, "advising": False})
    message = answer.to_agent or answer.to_user
    assert len(message) <= LIMIT and "verdict stands" in message.splitlines()[-1]
    assert "- test_failed unit" in message and all(map(str.isprintable, message.split("\n")))
