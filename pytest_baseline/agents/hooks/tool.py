"""Before a tool: reads what the agent is about to do, and words the question or the refusal."""

from __future__ import annotations

import json
import os

from ...gate import guard
from . import hosts
from .call import Answer, Call

_SHELLS = ("bash", "shell", "run_shell_command")
_EDITORS = ("write", "edit", "multiedit", "notebookedit", "create", "delete", "write_file", "replace")
_PATCHERS = ("apply_patch", "patch")
_ASK = "Allow it only if that is what you want."
_ASK_FIRST = (
    "It was not run. Do not reach the same end another way. Tell the user what you want to do and why, and ask them "
    "to do it themselves if they agree."
)


def before_tool(call: Call, root: str) -> Answer:
    concern = _concern(call, root)
    if not concern:
        return Answer()
    from .wording import fit

    head = [f"pytest-baseline: this would {concern}."]
    if hosts.can_ask(call):
        return Answer(question=fit(head, [], [_ASK]))
    return Answer(to_agent=fit(head, [], [_ASK_FIRST]))


def _concern(call: Call, root: str) -> str:
    tool, given = call.text("tool_name", "toolName").lower(), _input(call)
    folder = os.path.join(call.text("cwd") or root, given.text("workdir", "dir_path", "working_directory", "cwd"))
    if tool in _SHELLS:
        return guard.command_concern(root, folder, given.text("command"))
    if tool in _EDITORS:
        return guard.edit_concern(root, folder, path=given.text("file_path", "filePath", "notebook_path", "path"))
    if tool in _PATCHERS:
        return guard.edit_concern(root, folder, patch=given.text("command", "patchText", "patch", "input"))
    return ""


def _input(call: Call) -> Call:
    given = call.payload.get("tool_input", call.payload.get("toolArgs"))
    if isinstance(given, str):  # Copilot sends JSON as text, or a bare patch
        try:
            given = json.loads(given)
        except (ValueError, RecursionError):
            given = {"input": given}
    return Call([], given if isinstance(given, dict) else {})
