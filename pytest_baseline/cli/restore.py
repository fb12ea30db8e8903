"""`pytest-baseline restore`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..gate.restoring import restore
from ..gate.signals import Signal
from .output import print_lines

EXAMPLES = """\
  pytest-baseline restore            shows the diff since the last tree that was PROCEED, and changes nothing
  pytest-baseline restore --apply
  pytest-baseline restore --undo
"""


def configure(parser: ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--apply", action="store_true", help="save the present state, and go back to that tree")
    action.add_argument("--undo", action="store_true", help="reverse the last --apply")


def run(options: Namespace) -> Signal:
    signal = (restore.apply if options.apply else restore.reverse if options.undo else restore.show)(".")
    if not options.json:
        print_lines(signal.get("diff", [f"  {change['action']}  {change['path']}" for change in signal["changes"]]))
    return signal
