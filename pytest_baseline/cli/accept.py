"""`pytest-baseline accept`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..gate.accept import accept, accept_flaky
from ..gate.signals import Signal
from ..model.errors import GateError
from .options import add_reason, request

EXAMPLES = """\
  pytest-baseline accept --reason "The top discount is now 12%"
  pytest-baseline accept test_missing --reason "The XML export is gone"
  pytest-baseline accept --flaky tests/test_sync.py::test_retry --until 2027-03-01 --reason "Races with the clock"
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("findings", nargs="*", metavar="FINDING", help="an id, a metric or a subject (default: all)")
    add_reason(parser)
    parser.add_argument("--flaky", action="append", metavar="TEST", help="let a test that is a suspect fail")
    parser.add_argument("--until", metavar="YYYY-MM-DD", help="the last day on which it may")


def run(options: Namespace) -> Signal:
    if not (options.flaky or options.until):
        return accept(".", request(options), options.findings, options.reason)
    if options.findings or not options.flaky:
        raise GateError("name each flaky test with --flaky, and accept other findings in a call of their own")
    return accept_flaky(".", request(options), options.flaky, options.until, options.reason)
