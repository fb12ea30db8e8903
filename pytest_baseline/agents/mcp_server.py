"""The gate as MCP tools. None of them accepts a finding, updates the baseline, or eases or ends a task on request."""

from __future__ import annotations

import asyncio
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from ..gate.installing import root_of
from ..render.task_words import changes
from .mcp_children import Children
from .parts import NAME

MOST_FINDINGS = 30

_INSTRUCTIONS = (
    "Call `check` before you commit or say that work is done. PROCEED: go on. STOP: fix the code and check again. "
    "REVIEW: undo the finding or put it before the user; only they can accept it. A null decision is no pass. "
    "While there is a task, the work is done only when `task_done` says so."
)
_BRIEF = ("id", "severity", "metric", "tier", "subject", "baseline", "current")

Folder = Annotated[str, Field(description="Only for a working tree inside the one that the server was started in.")]
Affected = Annotated[bool, Field(description="Run only the tests that the edits reach: between edits, not to finish.")]


def server(top: Path) -> MCPServer:
    turn, children = asyncio.Lock(), Children(root_of(str(top)))
    tools = MCPServer(
        NAME, instructions=_INSTRUCTIONS, version=version(NAME), log_level="WARNING", lifespan=children.lifespan
    )
    findings: dict[str, dict[str, Any]] = {}  # of the last verdict, which outlive the edit that makes it stale

    async def gate(command: str, folder: str, context: Context, *options: str) -> dict[str, Any]:
        start = (top / folder).resolve()
        if not (start.is_relative_to(top) and start.is_dir()):
            raise ToolError(f"{folder} is no folder inside {top}")
        root = root_of(str(start))
        async with turn:
            signal = await children.run(root, command, options, context)
        if signal["status"] == "ERROR":
            raise ToolError(signal["summary"])
        rows = signal["violations"]
        if signal["decision"]:
            findings.clear()
            findings.update((row["id"], row) for row in rows)
        signal.pop("untested", None)
        for tier in signal["tiers"].values():
            tier.pop("affected", None)  # the notes sum it up
        if task := signal.get("task"):
            task["changes"] = [
                row | {"reaches": (row["reaches"] or [])[:5] or row["reaches"]} for row in changes(task)[:MOST_FINDINGS]
            ]
        brief = [{key: row[key] for key in _BRIEF} | {"message": row["message"][:300]} for row in rows[:MOST_FINDINGS]]
        return signal | {"root": str(root), "violations": brief, "violations_left_out": len(rows) - len(brief)}

    @tools.tool()
    async def check(context: Context, folder: Folder = ".", affected: Affected = False) -> dict[str, Any]:
        """Did this change make the project worse? Runs the tests, unless nothing changed since the last verdict."""
        return await gate("check", folder, context, *["--affected"] * affected)

    @tools.tool(name="eval")
    async def evaluate(context: Context, folder: Folder = ".") -> dict[str, Any]:
        """Measures every tier afresh and decides. On PROCEED it records clear gains in the baseline, never a loss."""
        return await gate("eval", folder, context)

    @tools.tool()
    async def status(context: Context, folder: Folder = ".") -> dict[str, Any]:
        """The last verdict, and whether it is still fresh. Runs no test."""
        return await gate("status", folder, context)

    @tools.tool()
    async def task_start(
        goal: str,
        context: Context,
        tests: Annotated[tuple[str, ...], Field(description="Tests, classes, files or folders that must pass.")] = (),
        fixes: Annotated[tuple[str, ...], Field(description="As tests, and each must fail on the old code.")] = (),
        attest: Annotated[tuple[str, ...], Field(description="What a person must check.")] = (),
        allow: Annotated[tuple[str, ...], Field(description="Gitignore-style patterns from the root.")] = (),
        protect: tuple[str, ...] = (),
        max_files: int | None = None,
        max_lines: int | None = None,
        adopt: Annotated[bool, Field(description="Count the work under way as the task's.")] = False,
        folder: Folder = ".",
    ) -> dict[str, Any]:
        """Starts a task on the terms that the user has agreed to. Only they can loosen or end it afterwards."""
        # No criterion here is a command: a host that allows this tool has not allowed a shell.
        terms = {"test": tests, "fixes": fixes, "attest": attest, "allow": allow, "protect": protect}
        options = [f"--{name}={value}" for name, values in terms.items() for value in values] + ["--adopt"] * adopt
        options += [f"--max-{unit}={n}" for unit, n in (("files", max_files), ("lines", max_lines)) if n is not None]
        return await gate("task start", folder, context, *options, "--", goal)

    @tools.tool()
    async def task_status(context: Context, folder: Folder = ".") -> dict[str, Any]:
        """The task's criteria with their evidence, its scope and its changed files. Runs nothing."""
        return await gate("task status", folder, context)

    @tools.tool()
    async def task_done(context: Context, folder: Folder = ".") -> dict[str, Any]:
        """Gathers the evidence. On PROCEED the task is finished, and its proof bundle is .baseline/proof.md."""
        return await gate("task done", folder, context)

    @tools.tool()
    async def finding(id: str, context: Context) -> dict[str, Any]:
        """One finding of the last verdict in full: its place, log, old and new test, and remedy."""
        if id not in findings:
            await gate("status", ".", context)
        if id not in findings:
            raise ToolError(f"the last verdict has no finding {id!r}; call `check`, and take an id from its violations")
        return findings[id]

    return tools
