"""`pytest-baseline check`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from ..gate import check
from ..gate.request import Request
from ..gate.signals import Signal, blank
from .options import add_tier, request
from .output import emit

EXAMPLES = """\
  pytest-baseline check
  pytest-baseline check --affected --json
  pytest-baseline check --affected --watch    a verdict after each edit
"""


def configure(parser: ArgumentParser) -> None:
    add_tier(parser)
    parser.add_argument("--affected", action="store_true", help="run only the tests that the edits can reach")
    parser.add_argument("--watch", action="store_true", help="check again after each edit, until Ctrl-C")


def run(options: Namespace) -> Signal:
    asked = request(options)._replace(affected=options.affected)
    # `main` has looked for a cached verdict already.
    return _watch(asked, as_json=options.json) if options.watch else check.measure(".", asked)


def _watch(asked: Request, *, as_json: bool) -> Signal:
    from ..gate.watch import verdicts

    with suppress(KeyboardInterrupt):
        for signal in verdicts(".", asked._replace(progress=None)):
            emit(signal, as_json=as_json)
            print(end="\n" * (not as_json))
    return blank("stopped watching; `pytest-baseline status` has the last verdict")
