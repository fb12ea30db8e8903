"""Options that several commands share."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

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
