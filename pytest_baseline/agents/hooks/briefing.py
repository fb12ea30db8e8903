"""What an agent is told at the start, and again when its context has been compacted."""

from __future__ import annotations

from ...model.wording import plural, some
from .wording import IN_A_LOOP, LIMIT, findings, fit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TASK = (
    "It is done only when `pytest-baseline task done` says so. "
    "Its contract, attestations, pausing and abandoning are the user's."
)


def briefing(facts: dict[str, Any], *, holds: bool) -> str:
    baseline, verdict = facts["baseline"], facts["verdict"]
    if facts["problem"]:
        return fit(
            [f"This project has a regression gate, pytest-baseline, which cannot judge: {facts['problem']}"], [], []
        )
    head = [
        f"This project is gated by pytest-baseline. Baseline {baseline['id']}: {plural(baseline['tests'], 'test')}."
    ]
    if known := baseline["known_failures"]:
        head.append(f"Known failures, which are not yours: {some(known, 5)}")
    if facts["expected"]:
        head.append(f"Declared as expected to fail: {some(list(facts['expected']))}")
    items = findings(verdict) if verdict else []
    if items:
        head += [IN_A_LOOP] * bool(verdict.get("loop"))
        head.append(f"Open findings ({verdict['decision']}{'' if facts['current'] else ', from an earlier check'}):")
    terms = "Run `pytest-baseline check` before you commit or say that you are done."
    if holds and not facts["advising"]:
        terms += " If you change the tree, you cannot finish without PROCEED."
    closing = [terms, "Accepting a finding or updating the baseline is the user's decision."]
    if not (task := facts["task"]) or task["phase"] in ("closed", "paused"):
        return fit(head, items, closing)
    # The task's terms get their own room, so that a flood of findings cannot push them out.
    goal = [f"A task is under way: {task['goal'][:300]}"]
    agreed = fit(goal, task["outline"], [_TASK], limit=LIMIT // 2, details="task status")
    return f"{fit(head, items, closing, limit=LIMIT - len(agreed) - 1)}\n{agreed}"
