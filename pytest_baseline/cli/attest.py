"""`pytest-baseline attest`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..gate.accept import attest
from ..gate.signals import Signal
from .options import add_reason

EXAMPLES = """\
  pytest-baseline attest print --by "$(git config user.name)" --reason "The proof matches the brand guide"
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="TIER")
    parser.add_argument("--by", required=True, metavar="NAME", help="who did the check")
    add_reason(parser)


def run(options: Namespace) -> Signal:
    return attest(".", options.name, options.by, options.reason)
