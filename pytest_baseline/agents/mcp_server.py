"""The gate as MCP tools. None of them accepts a finding or updates the baseline on request."""

from __future__ import annotations

import asyncio
import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from ..gate.installing import root_of
from ..gate.interpreter import ARGUMENTS, own_interpreter
from .parts import NAME

MOST_FINDINGS = 30

_INSTRUCTIONS = (
    "Call `check` before you commit or say that work is done. PROCEED: go on. STOP: fix the code and check again. "
    "REVIEW: undo the finding or put it before the user; only they can accept it. A null decision is no pass."
)
_BRIEF = ("id", "severity", "metric", "tier", "subject", "baseline", "current")
_HEARTBEAT_SECONDS = 10

Folder = Annotated[str, Field(description="Only for a working tree inside the one that the server was started in.")]


def server(top: Path) -> MCPServer:
    tools = MCPServer(NAME, instructions=_INSTRUCTIONS, version=version(NAME), log_level="WARNING")
    turn = asyncio.Lock()
    findings: dict[str, dict[str, Any]] = {}  # of the last verdict, which outlive the edit that makes it stale

    async def gate(command: str, folder: str, context: Context) -> dict[str, Any]:
        start = (top / folder).resolve()
        if not (start.is_relative_to(top) and start.is_dir()):
            raise ToolError(f"{folder} is no folder inside {top}")
        root = root_of(str(start))
        async with turn:
            signal = await _run(root, command, context)
        if signal["status"] == "ERROR":
            raise ToolError(signal["summary"])
        rows = signal["violations"]
        if signal["decision"]:
            findings.clear()
            findings.update((row["id"], row) for row in rows)
        signal.pop("untested", None)
        brief = [{key: row[key] for key in _BRIEF} | {"message": row["message"][:300]} for row in rows[:MOST_FINDINGS]]
        return signal | {"root": str(root), "violations": brief, "violations_left_out": len(rows) - len(brief)}

    @tools.tool()
    async def check(context: Context, folder: Folder = ".") -> dict[str, Any]:
        """Did this change make the project worse? Runs the tests, unless nothing changed since the last verdict."""
        return await gate("check", folder, context)

    @tools.tool(name="eval")
    async def evaluate(context: Context, folder: Folder = ".") -> dict[str, Any]:
        """Measures every tier afresh and decides. On PROCEED it records clear gains in the baseline, never a loss."""
        return await gate("eval", folder, context)

    @tools.tool()
    async def status(context: Context, folder: Folder = ".") -> dict[str, Any]:
        """The last verdict, and whether it is still fresh. Runs no test."""
        return await gate("status", folder, context)

    @tools.tool()
    async def finding(id: str, context: Context) -> dict[str, Any]:
        """One finding of the last verdict in full: its place, log, old and new test, and remedy."""
        if id not in findings:
            await gate("status", ".", context)
        if id not in findings:
            raise ToolError(f"the last verdict has no finding {id!r}; call `check`, and take an id from its violations")
        return findings[id]

    return tools


async def _run(root: Path, command: str, context: Context) -> dict[str, Any]:
    """In a child, so that neither the gate nor the tests can touch the protocol's streams."""
    python = own_interpreter(str(root)) or sys.executable
    child = await asyncio.create_subprocess_exec(
        python, *ARGUMENTS, command, "--json", cwd=root, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    )
    output, waited = asyncio.ensure_future(child.communicate()), 0
    try:
        while not (await asyncio.wait([output], timeout=_HEARTBEAT_SECONDS))[0]:
            waited += _HEARTBEAT_SECONDS
            await context.report_progress(waited, message=f"{command} is still running")
    finally:
        if child.returncode is None:
            child.terminate()  # the call was cancelled; the gate then ends its tests and runs their teardown
    try:
        return dict(json.loads(output.result()[0]))
    except ValueError:
        raise ToolError(f"{python} exited with {child.returncode} and gave no signal; run `{NAME} doctor`") from None
