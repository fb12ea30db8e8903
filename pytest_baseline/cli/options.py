"""Options that several commands share."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable

from ..gate.request import Request


def add_tier(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--tier", action="append", default=[], metavar="NAME", help="run only this tier and those it needs"
    )


def add_snapshots(parser: ArgumentParser) -> None:
    text = "run nothing, and take these snapshots, or the .json files in these folders"
    parser.add_argument("--from", dest="snapshots", nargs="+", default=[], metavar="FILE", help=text)


def add_reason(parser: ArgumentParser) -> None:
    parser.add_argument("--reason", metavar="TEXT", help="why, for whoever reads the change later")


def request(options: Namespace) -> Request:
    tiers, snapshots = (tuple(getattr(options, name, ())) for name in ("tier", "snapshots"))
    return Request(tiers=tiers, snapshots=snapshots, progress=options.progress)


def actions(parser: ArgumentParser, dest: str, examples: str) -> Callable[[str, str], ArgumentParser]:
    """Returns what adds an action, such as `task start`, with its own lines of the command's examples."""
    choices = parser.add_subparsers(dest=dest, metavar=dest.upper(), required=True)

    def add(name: str, summary: str) -> ArgumentParser:
        own = "".join(line for line in examples.splitlines(keepends=True) if line.split()[2] == name)
        added = choices.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=f"examples:\n{own}",
            formatter_class=parser.formatter_class,
            allow_abbrev=False,
        )
        added.add_argument("--json", action="store_true", default=SUPPRESS, help="print the signal, and nothing else")
        return added

    return add
