"""Parses the command line and runs the command."""

from __future__ import annotations

import argparse
import sys
from importlib import import_module
from typing import NoReturn

from ..gate.signals import Signal
from ..model.errors import GateError
from ..render.progress import Progress
from . import COMMANDS
from .interrupts import interruptible

_EXAMPLES = """\
exit codes: PROCEED 0, STOP 1, REVIEW 10, cannot judge 4

examples:
  pytest-baseline init
  pytest-baseline check
  pytest-baseline accept --reason "The top discount is now 12%"
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise GateError(f"{message}; see `{self.prog} --help`")


def run(argv: list[str]) -> Signal:
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        "pytest-baseline",
        description="Did this change make the project worse?",
        epilog=_EXAMPLES,
        formatter_class=layout,
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    parser.add_argument("--json", action="store_true", help=argparse.SUPPRESS)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    called = next((arg for arg in argv if not arg.startswith("-")), None)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=summary, formatter_class=layout, allow_abbrev=False
        )
        if name == called:
            module = import_module(f"{__package__}.{name}")
            command.epilog = f"examples:\n{module.EXAMPLES}"
            command.add_argument("--json", action="store_true", help="print the signal, and nothing else")
            command.set_defaults(run=module.run)
            module.configure(command)
    options = parser.parse_args(argv)
    if options.version:
        from importlib.metadata import version

        print(f"pytest-baseline {version('pytest-baseline')}")
        parser.exit()
    if not options.command:
        parser.error(f"a command is needed: {', '.join(COMMANDS)}")
    with interruptible(), Progress(sys.stderr) as options.progress:
        signal: Signal = options.run(options)
        return signal
