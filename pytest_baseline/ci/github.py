"""The steps of the GitHub Action. Only `measure` runs the project's code, and only the others have the token."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from ..gate.approval import open_to_approval, with_approvals
from ..gate.signals import Signal, blank
from ..model.errors import GateError
from ..render import workflow_commands
from ..render.markdown import markdown
from . import comment, receipt, reviews
from .api import Api, Refused
from .event import Event, event, variable
from .judging import judge

LONGEST_SUMMARY = 2**20 // 4  # the limit is in bytes
_ASK = "Someone who may write to the repository, other than the author, can approve the pull request."


def measure(arguments: Sequence[str]) -> Signal:
    _saved().unlink(missing_ok=True)
    signal = judge(event().ref, arguments, "Give actions/checkout `fetch-depth: 0`.")
    _saved().write_text(json.dumps(signal))
    return blank("measured; the next step gives the verdict", exit_code=0)


def publish(name: str, *, with_comment: bool) -> Signal:
    if not _saved().exists():
        raise GateError("nothing was measured; run `pytest-baseline ci measure` in an earlier step")
    signal: Signal = json.loads(_saved().read_text())
    _saved().unlink()
    if signal["decision"] is None and not signal["exit_code"]:
        return signal  # a shard, which another job judges
    cause, commands = event(), []
    if cause.number:
        parts = receipt.parts(open_to_approval(signal)) if cause.head else []
        commands = [workflow_commands.command("notice", part, title=receipt.title(cause.number)) for part in parts]
        signal = _reviewed(signal, cause.number)
        if with_comment and cause.head:
            signal = _commented(signal, cause, name)
    commands += workflow_commands.of(signal)
    # The runner reads both streams, and stdout may be asked to hold the signal alone.
    sys.stderr.buffer.write("".join(f"{command}\n" for command in commands).encode())
    sys.stderr.flush()
    _append("GITHUB_STEP_SUMMARY", markdown(signal, limit=LONGEST_SUMMARY))
    _append("GITHUB_OUTPUT", f"decision={signal['decision'] or ''}\n")
    return signal


def rerun(workflow: str) -> Signal:
    """A review starts a check of its own, so the required one changes only when it runs again."""
    cause, api = event(), _api()
    if not (cause.number and cause.head):
        raise GateError("`ci rerun` answers a pull_request_review event")
    try:
        query = f"actions/workflows/{quote(workflow)}/runs?event=pull_request&head_sha={cause.head}"
        run = max(api.pages(query, "workflow_runs"), key=lambda run: run["id"], default=None)
        if not (run and run["status"] == "completed" and reviews.receipt_of(api, cause.number, cause.head)):
            return blank("no finished run depends on a review", exit_code=0)
        api.call(f"actions/runs/{run['id']}/rerun", "POST", {})
    except Refused as refusal:
        if refusal.status != 403:
            raise GateError(f"{refusal}; re-run {workflow} by hand") from None
        return blank(f"{refusal}, as it does for a fork; re-run {workflow} by hand", exit_code=0)
    return blank(f"{workflow} runs again", exit_code=0)


def _reviewed(signal: Signal, number: int) -> Signal:
    if not (findings := open_to_approval(signal)):
        return signal
    api = _api()
    try:
        approvers, notes = reviews.approvals(api, api.call(f"pulls/{number}"), findings)
    except Refused as refusal:
        needs = "the job needs `contents: read`, `checks: read` and `pull-requests: read`"
        approvers, notes = {}, [f"no approval counts, since {refusal}; {needs}"]
    signal = with_approvals(".", signal, approvers, notes)
    return signal | {"next_actions": signal["next_actions"] + [_ASK] * signal["approval_required"]}


def _commented(signal: Signal, cause: Event, name: str) -> Signal:
    api = _api()
    assert cause.number
    try:
        # A slow run must not write over the verdict on a later push.
        if api.call(f"pulls/{cause.number}")["head"]["sha"] == cause.head:
            comment.post(api, cause.number, name, signal)
    except Refused as refusal:
        why = "; a fork's token cannot write, and others need `pull-requests: write`" * (refusal.status == 403)
        return signal | {"notes": [f"there is no comment, since {refusal}{why}", *signal["notes"]]}
    return signal


def _api() -> Api:
    return Api(variable("GITHUB_API_URL").rstrip("/"), variable("GITHUB_REPOSITORY"), variable("BASELINE_TOKEN"))


def _saved() -> Path:
    return Path(variable("RUNNER_TEMP"), "pytest-baseline-signal.json")


def _append(name: str, text: str) -> None:
    if path := os.environ.get(name):
        with open(path, "a", encoding="utf-8") as file:
            file.write(text)
