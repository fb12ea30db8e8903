"""`pytest-baseline eval`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..gate.evaluate import evaluate
from ..gate.signals import Signal
from .options import add_tier, request

EXAMPLES = """\
  pytest-baseline eval
  pytest-baseline eval --ref origin/main    judge a branch by its target's rules
  pytest-baseline eval --prove              do the new tests fail on the old code?
"""


def configure(parser: ArgumentParser) -> None:
    add_tier(parser)
    parser.add_argument("--ref", help="judge by the baseline and the protocol of the merge base with REF")
    parser.add_argument("--approved", action="store_true", help="a reviewer has approved every REVIEW finding")
    parser.add_argument("--prove", action="store_true", help="also run the new tests on the old code")


def run(options: Namespace) -> Signal:
    return evaluate(".", request(options)._replace(ref=options.ref, approved=options.approved, prove=options.prove))
