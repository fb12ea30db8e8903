"""`pytest-baseline uninstall`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..agents.install import uninstall
from ..agents.place import Place
from ..gate.signals import Signal
from .install import add_target, shown

EXAMPLES = """\
  pytest-baseline uninstall                every host; the protocol and the baseline stay
  pytest-baseline uninstall --host codex --dry-run
"""


def configure(parser: ArgumentParser) -> None:
    add_target(parser)


def run(options: Namespace) -> Signal:
    place = Place.at(".", is_global=options.is_global)
    return shown(uninstall(place, options.host, dry_run=options.dry_run), options)
