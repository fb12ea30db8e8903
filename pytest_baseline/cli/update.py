"""`pytest-baseline update`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..gate.signals import Signal
from ..gate.update import update
from .options import add_reason, add_snapshots, add_tier, request

EXAMPLES = """\
  pytest-baseline update --reason "The date picker adds 40 kB"
  pytest-baseline update --tier browser --reason "First run of the browser tests"
  pytest-baseline update --from snapshot.json --reason "Record Windows from CI"
"""


def configure(parser: ArgumentParser) -> None:
    add_reason(parser)
    add_tier(parser)
    add_snapshots(parser)


def run(options: Namespace) -> Signal:
    return update(".", request(options), options.reason)
