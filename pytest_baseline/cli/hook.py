"""`pytest-baseline hook`: the commands for people and agents. A host's call, with `--host`, is answered by `main`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..agents.hooks.call import BUDGET_SECONDS, HOSTS
from ..agents.hooks.events import EVENTS
from ..gate.runs import switches
from ..gate.signals import Signal
from ..model.errors import GateError
from .options import actions, add_reason

EXAMPLES = f"""\
  pytest-baseline hook start --host claude    as a host calls it, with its JSON on stdin
  pytest-baseline hook stop --host claude --budget {BUDGET_SECONDS}
  pytest-baseline hook tool --host codex --global
  pytest-baseline hook trust
  pytest-baseline hook off stop
  pytest-baseline hook on stop
  pytest-baseline hook expect-fail tests/test_fees.py::test_waiver --reason "Red step, as asked"
"""


def configure(parser: ArgumentParser) -> None:
    action = actions(parser, "action", EXAMPLES)
    for event in EVENTS:
        action(event, f"answer a host's {event} event; needs --host {'|'.join(HOSTS)}")
    trust = action("trust", "let your global hooks run this project's commands")
    trust.add_argument("--revoke", action="store_true", help="take the trust back")
    for state in ("off", "on"):
        action(state, f"switch a hook {state} for yourself in this project").add_argument("event", choices=EVENTS)
    expect = action("expect-fail", "declare new tests that the user asked to see fail")
    expect.add_argument("tests", nargs="+", metavar="TEST", help="a test, class or file, as findings name it")
    add_reason(expect)


def run(options: Namespace) -> Signal:
    if options.action in EVENTS:
        raise GateError(f"`hook {options.action}` needs --host, with one of {', '.join(HOSTS)}")
    if options.action == "trust":
        return switches.trust(".", trusted=not options.revoke)
    if options.action == "expect-fail":
        from ..gate.runs.expected import declare

        return declare(".", options.tests, options.reason)
    return switches.switch(".", options.event, on=options.action == "on")
