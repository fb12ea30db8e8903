"""What an agent is told at the start, and again when its context has been compacted."""

from __future__ import annotations

from ...model.wording import plural, some
from .wording import IN_A_LOOP, findings, fit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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
    return fit(head, items, [terms, "Accepting a finding or updating the baseline is the user's decision."])
