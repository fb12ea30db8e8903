"""The real hosts find the skills, the commands and the MCP server that `install` wrote."""

import json
import subprocess

import pytest
from host_sessions import Host, eventually
from mock_model import MockModel

from pytest_baseline.agents.wiring import SKILLS

pytest.importorskip("mcp")

COMMANDS = ("test-baseline", "regression-check")
TOOLS = {"check", "eval", "status", "finding", "task_start", "task_status", "task_done"}


@pytest.fixture(params=[(), ("--global",)], ids=["project", "global"])
def install(project, request):
    """Called once the host's own settings are written, since a global install joins them."""
    return lambda host: project.gate("install", "--host", host.name.rstrip("12"), *request.param)


@pytest.fixture
def model():
    with MockModel() as started:
        yield started


def test_claude_code(project, install, model):
    host = Host("claude", project)
    install(host)
    with host.session(model) as output:
        found = next(json.loads(line) for line in output.splitlines() if '"subtype":"init"' in line)
    assert set(SKILLS) <= set(found["skills"])
    assert set(COMMANDS) <= set(found["slash_commands"])
    assert {f"mcp__pytest-baseline__{tool}" for tool in TOOLS} <= set(found["tools"])


def test_codex(project, install, model):
    host = Host("codex", project)
    host._codex(model.url)
    install(host)
    host._run("exec", "$test-baselining init")
    assert "regression-checking" in model.requests[0]
    assert "Never count tests yourself" in model.requests[0]

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([host.program, "app-server"], **host._process() | pipes) as server:

        def ask(method, **params):
            print(json.dumps({"id": method, "method": method, "params": params}), file=server.stdin, flush=True)
            return next(reply for reply in map(json.loads, server.stdout) if reply.get("id") == method)["result"]

        ask("initialize", clientInfo={"name": "test", "version": "1"})
        thread = ask("thread/start", cwd=str(project.root))["thread"]["id"]
        (found,) = ask("mcpServerStatus/list", threadId=thread)["data"]
    assert set(found["tools"]) == TOOLS


def test_gemini_cli(project, install, model):
    host = Host("gemini", project)
    *options, _ = host._gemini(model.url)
    install(host)
    for command in COMMANDS:
        host._run(*options, f"/{command} an argument")
        sent = model.requests[-1]
        assert "when it is empty: an argument" in sent
    assert all(f"<name>{skill}</name>" in sent for skill in SKILLS)
    assert all(f"pytest-baseline_{tool}" in sent for tool in TOOLS)


def test_opencode_1(project, install, model):
    host = Host("opencode1", project)
    with host._opencode(model.url) as (*run, _):
        install(host)
        commands = json.loads(host._run("debug", "config"))["command"]
        host._run(*run, "--command", "test-baseline", "init")
    assert [commands[command]["subtask"] for command in COMMANDS] == [False, True]
    assert "when it is empty: init" in model.requests[0]
    assert all(f"<name>{skill}</name>" in model.requests[0] for skill in SKILLS)
    assert all(f"pytest-baseline_{tool}" in model.requests[0] for tool in TOOLS)


def test_opencode_2(project, install, model):
    host = Host("opencode2", project)
    with host._opencode(model.url) as (_, *server, prompt):
        install(host)
        host._run("run", *server, prompt)
        commands = host._run("api", "GET", "/api/command", *server)
        assert eventually(lambda: "connected" in host._run("mcp", "list", *server), 30)
    assert all(f'"{command}"' in commands for command in COMMANDS)
    assert all(f"<name>{skill}</name>" in model.requests[0] for skill in SKILLS)
