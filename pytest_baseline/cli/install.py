"""`pytest-baseline install`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..agents.hosts import HOSTS
from ..agents.install import install
from ..agents.place import Place
from ..gate.signals import Signal
from ..render.terminal import inert

EXAMPLES = """\
  pytest-baseline install                  the hosts in use here; after an upgrade, refreshes them
  pytest-baseline install --host claude --host codex --dry-run
  pytest-baseline install --global --host opencode
  pytest-baseline install --optional grilling=declined
"""


def configure(parser: ArgumentParser) -> None:
    add_target(parser)
    parser.add_argument(
        "--optional",
        action="append",
        default=[],
        metavar="NAME=STATE",
        help="mark an optional skill accepted, declined or pending",
    )


def run(options: Namespace) -> Signal:
    place = Place.at(".", is_global=options.is_global)
    return shown(install(place, options.host, options.optional, dry_run=options.dry_run), options)


def add_target(parser: ArgumentParser) -> None:
    parser.add_argument("--host", action="append", default=[], type=str.lower, choices=HOSTS, help="may be repeated")
    parser.add_argument("--global", dest="is_global", action="store_true", help="in your home, for every project")
    parser.add_argument("--dry-run", action="store_true", help="list the changes, and write nothing")


def shown(signal: Signal, options: Namespace) -> Signal:
    for change in () if options.json else signal["changes"]:
        print(inert(f"  {change['action']}  {change['path']}"))
    return signal
