"""`pytest-baseline status`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..gate.signals import Signal
from ..gate.status import status

EXAMPLES = """\
  pytest-baseline status    exits 4 when the last verdict is stale
"""


def configure(parser: ArgumentParser) -> None:
    pass


def run(options: Namespace) -> Signal:
    return status(".")
