"""`pytest-baseline check`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..gate import check
from ..gate.signals import Signal
from .options import add_tier, request

EXAMPLES = """\
  pytest-baseline check
  pytest-baseline check --affected --json
"""


def configure(parser: ArgumentParser) -> None:
    add_tier(parser)
    parser.add_argument("--affected", action="store_true", help="run only the tests that the edits can reach")


def run(options: Namespace) -> Signal:
    # For a plain `check`, `main` has looked already.
    known = check.cached(".", affected=True) if options.affected and not options.tier else None
    return known or check.measure(".", request(options)._replace(affected=options.affected))
