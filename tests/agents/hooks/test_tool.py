"""The hook before a tool, called as each host calls it. The commands are only ever parsed."""

import json

import pytest

RESET = {"command": "git reset --hard"}
PATCH = "*** Begin Patch\n*** Update File: README.md\n*** Move to: testing-protocol.md\n*** End Patch\n"


def decision(answer):
    return answer["hookSpecificOutput"]["permissionDecision"]


def test_claude_code_asks_the_person(agent):
    assert agent.hook("tool", tool_name="Bash", tool_input=RESET)["hookSpecificOutput"] == {
        "hookEventName": "PreToolUse",
        "permissionDecision": "ask",
        "permissionDecisionReason": "pytest-baseline: this would discard uncommitted work (git reset).\n"
        "Allow it only if that is what you want.",
    }


@pytest.mark.parametrize(
    ("host", "payload", "field"),
    [
        ("codex", {"tool_name": "Bash", "tool_input": RESET}, "permissionDecision"),
        ("codex", {"tool_name": "apply_patch", "tool_input": {"command": PATCH}}, "permissionDecision"),
        ("opencode", {"tool_name": "apply_patch", "tool_input": {"patchText": PATCH}}, "permissionDecision"),
        ("gemini", {"tool_name": "replace", "tool_input": {"file_path": "testing-baseline.xml"}}, "decision"),
        ("claude", {"cursor_version": "2", "tool_name": "Shell", "tool_input": RESET}, "permission"),
        ("claude", {"sessionId": "one", "toolName": "bash", "toolArgs": json.dumps(RESET)}, "permissionDecision"),
    ],
)
def test_a_host_that_cannot_ask_refuses_and_says_to_ask(agent, host, payload, field):
    answer = agent.hook("tool", host=host, **payload)
    assert answer.get("hookSpecificOutput", answer)[field] == "deny"
    assert "ask them" in json.dumps(answer)


def test_everything_else_is_left_to_the_hosts_own_permissions(agent):
    for tool, given in [
        ("Bash", {"command": "pytest -q > out.txt"}),
        ("Edit", {"file_path": "README.md", "new_string": "git reset --hard"}),
        ("Read", {"file_path": "testing-baseline.xml"}),
        ("Bash", {"command": 3}),
        ("Bash", None),
    ]:
        assert agent.hook("tool", tool_name=tool, tool_input=given) == {}


def test_paths_count_from_the_folder_that_the_tool_works_in(agent):
    given = {"command": "touch ../testing-protocol.md"}
    assert agent.hook("tool", tool_name="Bash", tool_input=given) == {}
    assert decision(agent.hook("tool", tool_name="Bash", tool_input=given, cwd=str(agent.project.root / "tests")))
    assert decision(agent.hook("tool", host="opencode", tool_name="bash", tool_input=given | {"workdir": "tests"}))


def test_it_is_switched_off_like_the_other_hooks(agent):
    agent.project.gate("hook", "off", "tool")
    assert agent.hook("tool", tool_name="Bash", tool_input=RESET) == {}
    assert "the tool hook is off" in agent.hook("start")["systemMessage"]
    agent.project.gate("hook", "on", "tool")
    assert decision(agent.hook("tool", tool_name="Bash", tool_input=RESET)) == "ask"


def test_a_global_hook_guards_only_a_trusted_project(agent):
    assert agent.hook("tool", "--global", tool_name="Bash", tool_input=RESET) == {}
    agent.project.gate("hook", "trust")
    assert decision(agent.hook("tool", "--global", tool_name="Bash", tool_input=RESET)) == "ask"


def test_every_file_in_which_install_wires_a_hook_is_guarded(agent):
    project = agent.project
    project.gate("install", *(f"--host={host}" for host in ("claude", "codex", "gemini", "opencode")))
    new = project.run("git", "ls-files", "--others", "--exclude-standard").stdout.splitlines()
    wired = [name for name in new if "hook tool --host" in project.read(name) or 'hook("tool"' in project.read(name)]
    assert len(wired) >= 4
    for name in [*wired, ".agents/pytest-baseline/run.sh"]:
        assert decision(agent.hook("tool", tool_name="Write", tool_input={"file_path": name})) == "ask", name


def test_a_plain_command_loads_no_parser(agent):
    agent.project.env["PYTHONPROFILEIMPORTTIME"] = "1"

    def imports(command):
        payload = json.dumps({"tool_name": "Bash", "tool_input": {"command": command}})
        return agent.project.cli("hook", "tool", "--host", "claude", input=payload).stderr

    assert "guard.grammar" not in imports("git status && pytest -q 2>&1 | tail")
    assert "guard.grammar" in imports("pytest > out.txt")
