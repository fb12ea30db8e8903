"""What the agent and the user are told. No message is longer than `LIMIT`, and none loses its closing instruction."""

from __future__ import annotations

from ...model.wording import some
from ...render.terminal import inert
from .call import Answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ...gate.runs.terms import Outcome
    from ...gate.signals import Signal

LIMIT = 2000
_WIDEST = 300
_NAME = "pytest-baseline"
UNTRUSTED = (
    f"{_NAME}: the global hooks do nothing in this project, since they would run its commands. "
    "To allow that, run `pytest-baseline hook trust` in it."
)
EXPECT_FAIL = (
    "Only if the user asked for a failing test, declare the new test: "
    '`pytest-baseline hook expect-fail TEST --reason "..."`.'
)
_FIX = "You are not done. Fix the cause, not the tests or the baseline, then confirm with `pytest-baseline check`."
_FIX_OR_TELL = (
    "Fix each finding, or tell the user about it plainly in your answer and ask whether it is intended. "
    "Do not run `accept` or `update` unless they say so."
)
_RUN_IT = "Run `{}` yourself, which has no time limit, and act on its verdict."
_RESTORE = "The gate's own files changed during this run. Mend or restore them, then run `pytest-baseline check`."
IN_A_LOOP = (
    "The last three attempts went round in a loop. Unless the user asks for it, do not try again: "
    "tell them what you tried and what is still open."
)
_HANDED_OVER = (
    "The agent's last three attempts went round in a loop, so this is handed to you. "
    "`pytest-baseline restore` shows the way back to the last PROCEED."
)
_TASK_STATES = {
    "done": "The task is done, and its proof bundle is .baseline/proof.md.",
    "proved": "`pytest-baseline task done` finishes the task and writes its proof bundle.",
    "open": "The task stays open: `pytest-baseline task status` shows why, and `task pause` lifts its terms.",
}
_LAST = "You will not be sent back again: if this remains, tell the user that the verdict stands."


def at_stop(outcome: Outcome) -> Answer:
    signal = outcome["signal"]
    decision = signal["decision"]
    head = f"{_NAME}: {decision or 'no verdict'}, {signal['summary'].removesuffix(' (advice only)')}"
    details = "task status" if "task" in signal else "check"
    if outcome["hold"]:
        closing = _instructions(signal) + [_LAST] * outcome["last"]
        return Answer(to_agent=fit([head], findings(signal), closing, details=details))
    excused = signal.get("expected_to_fail", {})
    declared = [f"{test} is declared as expected to fail: {reason}" for test, reason in excused.items()]
    closing = ["`pytest-baseline check` and CI still say STOP while a declared test fails."] * bool(declared)
    closing += _of_the_task(signal)
    if decision == "PROCEED":
        head = head if "task" in signal else f"{_NAME}: nothing else got worse against {signal['baseline_id']}"
        return Answer(to_user=fit([head], declared, closing) if closing else "")
    closing += [_HANDED_OVER] * bool(signal.get("loop"))
    if decision is None:
        closing.append("The change is not verified. Run `pytest-baseline check`.")
    elif outcome["advising"]:
        closing.append('This is advice only, since the protocol has mode = "advise".')
    else:
        closing.append("The agent has finished, and this verdict stands. Review it before you commit or merge.")
    return Answer(to_user=fit([head], [*declared, *findings(signal)], closing, details=details))


def warning(problem: str) -> str:
    return fit([f"{_NAME}: the hook checked nothing: {problem}"], [], ["`pytest-baseline doctor` checks the set-up."])


def switched_off(event: str) -> str:
    return f"{_NAME}: the {event} hook is off for you in this project; `pytest-baseline hook on {event}` undoes that."


def findings(signal: Signal) -> list[str]:
    back = set(signal.get("came_back", ()))
    return ["(came back) " * (bool(back) and each["id"] in back) + _finding(each) for each in signal["violations"]]


def fit(
    head: Sequence[str], items: Sequence[str], closing: Sequence[str], *, limit: int = LIMIT, details: str = "check"
) -> str:
    """As many items as there is room for, each on one line, so that a test's text cannot pose as ours."""
    first, last = ([_line(text, 2 * _WIDEST) for text in texts] for texts in (head, closing))
    more = f"- and {{:,}} more; `pytest-baseline {details} --json` has the details"
    room = limit - sum(len(line) + 1 for line in (*first, *last, more.format(len(items))))
    shown: list[str] = []
    for item in items:
        line = _line(f"- {item}", _WIDEST)
        if (room := room - len(line) - 1) < 0:
            shown.append(more.format(len(items) - len(shown)))
            break
        shown.append(line)
    ending = "".join(f"\n{line}" for line in last)[:limit]
    return "\n".join((*first, *shown))[: limit - len(ending)] + ending


def _line(text: str, widest: int) -> str:
    text = inert(text[: widest + 1])
    return text if len(text) <= widest else text[: widest - 3] + "..."


def _finding(violation: dict[str, Any]) -> str:
    place = " ".join(filter(None, (violation["metric"], violation["tier"], _line(violation["subject"], 160))))
    reason = f" (reason given: {violation['reason']})" if violation["reason"] else ""
    return f"{place}: {violation['message'].partition(chr(10))[0]}{reason}"


def _of_the_task(signal: Signal) -> list[str]:
    state = signal["task"]["state"] if "task" in signal else ""
    lines = [_TASK_STATES[state]] if state else []
    if goal := signal.get("task_dropped"):
        lines.append(f"The task was paused, abandoned or replaced during this run, and was not judged: {goal}")
    return lines


def _instructions(signal: Signal) -> list[str]:
    if signal["decision"] is None:
        return [_RUN_IT.format(signal["next_actions"][0]) if signal.get("overdue") else _RESTORE]
    if signal.get("loop"):
        return [IN_A_LOOP]
    if signal["decision"] == "REVIEW":
        return [_FIX_OR_TELL]
    lines = [_line(f"Next: {action}", 200) for action in signal["next_actions"][:1]]
    if old := signal.get("not_new"):
        lines.append(_line(f"Only new tests can be expected to fail, and these are not: {some(old)}", _WIDEST))
    failed = any(violation["metric"] == "test_failed" for violation in signal["violations"])
    fix = _FIX.replace("check`", "task done`") if "task" in signal else _FIX
    return [*lines, fix, *[EXPECT_FAIL] * (failed and not old)]
