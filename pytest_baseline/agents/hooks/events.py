"""What each event does."""

from __future__ import annotations

from ...gate.runs import switches
from ...model.errors import GateError
from . import handover, hosts
from .call import Answer, Call


def answer(call: Call) -> Answer:
    if call.event not in EVENTS:
        raise GateError(f"there is no hook {call.event!r}; upgrade pytest-baseline, or run `pytest-baseline install`")
    root = hosts.project_root(call)
    if not switches.is_gated(root, call.session):
        return Answer()
    if call.is_global and not switches.is_trusted(root):
        # Not even Git is run here: a repository's settings can name commands.
        from .wording import UNTRUSTED

        return Answer(to_user=UNTRUSTED if call.event == "start" and not hosts.is_prompt(call) else "")
    return EVENTS[call.event](call, root)


def _start(call: Call, root: str) -> Answer:
    from ...gate.runs.starting import begin
    from . import wording
    from .briefing import briefing

    # The start is remembered even with this hook off, or the stop hook could not tell what the agent changed.
    facts = begin(root, call.session, continuing=hosts.continues(call))
    if hosts.is_prompt(call):
        return Answer()
    off = [event for event in EVENTS if switches.is_off(root, event)]
    notices = [wording.switched_off(event) for event in off]
    if "start" in off:
        return Answer(to_user="\n".join(notices))
    if facts["problem"]:
        notices.append(wording.warning(facts["problem"]))
    return Answer(to_agent=briefing(facts, holds="stop" not in off), to_user="\n".join(notices))


def _stop(call: Call, root: str) -> Answer:
    from ...gate.runs import stopping

    if hosts.was_interrupted(call):
        return Answer()
    if switches.is_off(root, "stop"):
        from .wording import switched_off

        return Answer(to_user=switched_off("stop") if stopping.changed(root, call.session) else "")
    if (python := handover.other_interpreter(call, root)) and stopping.changed(root, call.session):
        return Answer(relayed=handover.relay(call, python))
    outcome = stopping.stop(root, call.session, f"{call.host} {call.is_global}", call.budget)
    if outcome is None:
        return Answer()
    from .wording import at_stop

    return at_stop(outcome)


def _tool(call: Call, root: str) -> Answer:
    from .tool import before_tool

    return Answer() if switches.is_off(root, "tool") else before_tool(call, root)


EVENTS = {"start": _start, "stop": _stop, "tool": _tool}
