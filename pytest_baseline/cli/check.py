"""`pytest-baseline check`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..gate import check
from ..gate.signals import Signal
from .options import add_tier, request

EXAMPLES = """\
  pytest-baseline check
  pytest-baseline check --json
"""


def configure(parser: ArgumentParser) -> None:
    add_tier(parser)


def run(options: Namespace) -> Signal:
    """`main` has already looked for a cached verdict."""
    return check.measure(".", request(options))
