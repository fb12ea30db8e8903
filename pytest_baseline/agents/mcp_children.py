"""The MCP server's gates. Each is a child, so that neither it nor the tests can touch the protocol's streams."""

from __future__ import annotations

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from anyio import CancelScope
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError

from ..gate.interpreter import ARGUMENTS, own_interpreter
from ..model.names import WARM
from .parts import NAME

_HEARTBEAT_SECONDS = 10


class Children:
    """After a `check` at `home`, the next gate starts at once, and waits. It ends when the server does."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._waiting: dict[tuple[str, Path], Process] = {}

    @asynccontextmanager
    async def lifespan(self, server: object) -> AsyncIterator[None]:
        try:
            yield
        finally:
            with CancelScope(shield=True):
                for child in self._waiting.values():
                    await child.communicate(b"")

    async def run(self, root: Path, command: str, options: Sequence[str], context: Context) -> dict[str, Any]:
        python = own_interpreter(str(root)) or sys.executable
        child = self._waiting.pop((python, root), None)
        if child is None or child.returncode is not None:
            child = await _start(python, root)
        order = json.dumps([*command.split(), "--json", *options]).encode()
        output, waited = asyncio.ensure_future(child.communicate(order)), 0
        try:
            while not (await asyncio.wait([output], timeout=_HEARTBEAT_SECONDS))[0]:
                waited += _HEARTBEAT_SECONDS
                await context.report_progress(waited, message=f"{command} is still running")
        finally:
            if child.returncode is None:
                child.terminate()  # the call was cancelled; the gate then ends its tests and runs their teardown
        if command == "check" and root == self._home:
            self._waiting[python, root] = await _start(python, root)
        try:
            return dict(json.loads(output.result()[0]))
        except ValueError:
            raise ToolError(
                f"{python} exited with {child.returncode} and gave no signal; run `{NAME} doctor`"
            ) from None


async def _start(python: str, root: Path) -> Process:
    return await asyncio.create_subprocess_exec(python, *ARGUMENTS, WARM, cwd=root, stdin=PIPE, stdout=PIPE)
