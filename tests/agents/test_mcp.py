"""The SDK's own client, talking to the server as the installed entry starts it."""

import asyncio
import json
import subprocess
import sys

import pytest
from harness import BASELINE, CONFTEST, FEES
from task_work import WAIVER, add_waiver

mcp = pytest.importorskip("mcp")


def talk(project, conversation):
    project.gate("install", "--host", "claude")
    entry = json.loads(project.read(".mcp.json"))["mcpServers"]["pytest-baseline"]
    faults = []

    async def watch(message):
        faults.extend([message] if isinstance(message, Exception) else [])

    async def connect():
        server = mcp.StdioServerParameters(**entry, cwd=project.root / "tests", env=project.env)
        async with mcp.Client(server, message_handler=watch) as client:
            await conversation(client)

    asyncio.run(connect())
    assert not faults, "something other than the protocol reached stdout"


def test_a_client_sees_a_regression_and_cannot_accept_it(gated):
    gated.append(CONFTEST, "\nimport os\nos.write(1, b'noise')\n")
    gated.commit()
    baseline = gated.read(BASELINE)

    async def conversation(client):
        async def call(name, **arguments):
            result = await client.call_tool(name, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        tools = {tool.name: set(tool.input_schema["properties"]) for tool in (await client.list_tools()).tools}
        assert {"goal", "tests"} < tools.pop("task_start")
        by_folder = ("eval", "status", "task_status", "task_done")
        assert tools == {name: {"folder"} for name in by_folder} | {"check": {"folder", "affected"}, "finding": {"id"}}
        assert (await call("status"))["decision"] is None
        assert (await call("check"))["decision"] == "PROCEED"
        assert (await call("check", folder="library"))["cached"]

        gated.break_the_cap()
        partial = await call("check", affected=True)
        assert (partial["decision"], partial["partial"]) == ("STOP", True)
        stop = await call("eval")
        (violation,) = stop["violations"]
        assert (stop["decision"], violation["subject"]) == ("STOP", "tests/test_fees.py::test_fee_is_capped")
        assert (await call("status"))["decision"] == "STOP"
        gated.append(FEES, "# an edit\n")
        details = await call("finding", id=violation["id"])
        assert "assert 25 == 20" in details["message"]
        assert details["remedy"] == "pytest tests/test_fees.py::test_fee_is_capped"

        for name, arguments in (("accept", {}), ("update", {}), ("finding", {"id": "x"}), ("check", {"folder": ".."})):
            assert (await client.call_tool(name, arguments)).is_error
        assert gated.read(BASELINE) == baseline
        assert not (gated.root / "testing-accepted").exists()

        gated.delete(BASELINE)
        refusal = await client.call_tool("check", {})
        assert refusal.is_error
        assert "pytest-baseline init" in refusal.content[0].text

    talk(gated, conversation)


def test_a_client_can_start_and_finish_a_task_but_not_ease_or_replace_it(gated):
    async def conversation(client):
        terms = {"goal": "--json is text here", "fixes": [WAIVER], "allow": ["library/", "tests/"], "max_lines": 9}
        assert not (await client.call_tool("task_start", terms)).is_error
        assert (await client.call_tool("task_done", {})).structured_content["decision"] == "STOP"
        assert (await client.call_tool("task_start", {"goal": "Easier", "tests": ["tests"]})).is_error
        for name in ("task_attest", "task_pause", "task_abandon"):
            assert (await client.call_tool(name, {})).is_error
        add_waiver(gated)
        assert (await client.call_tool("task_done", {})).structured_content["decision"] == "PROCEED"
        task = (await client.call_tool("task_status", {})).structured_content["task"]
        assert (task["goal"], task["state"], task["scope"]["max_lines"]) == (terms["goal"], "done", 9)

    talk(gated, conversation)


def test_a_cancelled_call_ends_the_run_and_tears_it_down(gated):
    gated.protocol('[tiers.slow]\ntest = "touch out; sleep 100"\nteardown = "rm out"')

    async def until(condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.05)

    async def conversation(client):
        call = asyncio.create_task(client.call_tool("check", {}))
        await until((gated.root / "out").exists)
        call.cancel()
        await until(lambda: not (gated.root / "out").exists())
        assert (await client.call_tool("status", {})).structured_content["decision"] is None

    talk(gated, conversation)


@pytest.mark.parametrize("terminated", [False, True])
def test_the_server_ends_its_waiting_gate_and_leaves_without_a_word(gated, terminated):
    client = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "pytest_baseline", "mcp"]
    with subprocess.Popen(command, cwd=gated.root, env=gated.env, text=True, bufsize=1, **pipes) as server:
        for method, params in (("initialize", client), ("tools/call", {"name": "check"})):
            print(json.dumps({"jsonrpc": "2.0", "id": method, "method": method, "params": params}), file=server.stdin)
            answer = json.loads(server.stdout.readline())
        assert answer["result"]["structuredContent"]["decision"] == "PROCEED"
        if terminated:
            server.terminate()
        assert server.communicate(timeout=60) == ("", "")
