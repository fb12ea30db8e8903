"""Options that several commands share."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..gate.request import Request


def add_tier(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--tier", action="append", default=[], metavar="NAME", help="run only this tier and those it needs"
    )


def add_reason(parser: ArgumentParser) -> None:
    parser.add_argument("--reason", metavar="TEXT", help="why, for whoever reads the change later")


def request(options: Namespace) -> Request:
    return Request(tiers=tuple(getattr(options, "tier", ())), progress=options.progress)
