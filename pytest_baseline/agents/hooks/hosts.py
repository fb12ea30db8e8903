"""How the hosts differ. Codex, Gemini CLI and our OpenCode plugin speak as Claude Code does."""

from __future__ import annotations

import os
import sys

from ...gate.runs import switches
from .call import Answer, Call

_PROJECT_VARIABLES = {"claude": "CLAUDE_PROJECT_DIR", "gemini": "GEMINI_PROJECT_DIR"}


def project_root(call: Call) -> str:
    """The agent may have moved into another repository, whose commands this project's hook must not run."""
    roots = call.payload.get("workspace_roots")  # Cursor
    folder = call.text("cwd") or (str(roots[0]) if isinstance(roots, list) and roots else ".")
    here = switches.root_of(folder if os.path.isdir(folder) else ".")
    opened = os.environ.get(_PROJECT_VARIABLES.get(call.host, ""))
    if not opened:
        return here
    home = switches.root_of(opened)
    if _is_worktree(here, home) or (call.is_global and not switches.is_gated(home, call.session)):
        return here
    return home


def is_prompt(call: Call) -> bool:
    """Whether `start` is called for a prompt in a session that is already briefed."""
    return call.text("hook_event_name") in ("UserPromptSubmit", "BeforeAgent", "beforeSubmitPrompt")


def continues(call: Call) -> bool:
    """Whether this start falls inside the agent's work: after compaction, or when a background task reports back."""
    return call.text("source") == "compact" or call.text("prompt").startswith("<task-notification>")


def was_interrupted(call: Call) -> bool:
    """Cursor also calls the stop hook when the user has pressed stop."""
    return call.text("status") in ("aborted", "error")


def can_ask(call: Call) -> bool:
    """Codex does not support "ask", Gemini CLI under `-p` hangs on it, and an OpenCode plugin can only refuse."""
    return _speaker(call) == "claude"


def reply(call: Call, answer: Answer) -> dict[str, object]:
    if answer.relayed is not None:
        return answer.relayed
    if call.event == "tool" and (answer.question or answer.to_agent):
        return _permission(call, "ask" if answer.question else "deny", answer.question or answer.to_agent)
    cursor, copilot = _speaker(call) == "cursor", _speaker(call) == "copilot"
    fields: dict[str, object] = {}
    if answer.to_user and (cursor or copilot):
        print(answer.to_user, file=sys.stderr)  # neither has a field for it
    elif answer.to_user:
        fields["systemMessage"] = answer.to_user
    if not answer.to_agent:
        return fields
    if call.event == "stop":
        hold = {"followup_message": answer.to_agent} if cursor else {"decision": "block", "reason": answer.to_agent}
        return {**fields, **hold}
    if cursor or copilot:
        return {"additional_context" if cursor else "additionalContext": answer.to_agent}
    return fields | {"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": answer.to_agent}}


def _speaker(call: Call) -> str:
    """Cursor and Copilot run Claude Code's entry, and are told by fields that Claude Code does not send."""
    if "cursor_version" in call.payload:
        return "cursor"
    copilot = call.host == "claude" and not call.payload.keys().isdisjoint(("timestamp", "sessionId"))
    return "copilot" if copilot else call.host


def _permission(call: Call, decision: str, reason: str) -> dict[str, object]:
    fields: dict[str, object] = {"permissionDecision": decision, "permissionDecisionReason": reason}
    match _speaker(call):
        case "cursor":
            return {"permission": decision, "agent_message": reason}
        case "copilot":
            return fields
        case "gemini":
            return {"decision": decision, "reason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **fields}}


def _is_worktree(root: str, of: str) -> bool:
    link = os.path.join(root, ".git")
    if root == of or not os.path.isfile(link):
        return False
    with open(link, "rb") as file:
        folder = os.path.realpath(os.path.join(root, os.fsdecode(file.readline()).removeprefix("gitdir:").strip()))
    return os.path.dirname(folder) == os.path.join(of, ".git", "worktrees") and os.path.isdir(folder)
