"""`pytest-baseline init`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from ..gate.init import init
from ..gate.signals import Signal
from ..model.proposal import Question
from .options import request

EXAMPLES = """\
  pytest-baseline init
  pytest-baseline init --dry-run --json    the proposal and the open questions
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="show the proposal; run and write nothing")


def run(options: Namespace) -> Signal:
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not (options.json or options.dry_run)
    return init(".", request(options), dry_run=options.dry_run, ask=_ask if at_terminal else None)


def _ask(question: Question) -> str:
    print(f"{question.tier}: {question.text}\n  {question.key} (Enter to leave it out) = ", end="", flush=True)
    return sys.stdin.readline()
