"""`pytest-baseline doctor`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..agents.doctor import doctor
from ..gate.signals import Signal
from ..render.terminal import inert

EXAMPLES = """\
  pytest-baseline doctor    exits 4 when a check fails; runs none of the project's tiers
"""


def configure(parser: ArgumentParser) -> None:
    pass


def run(options: Namespace) -> Signal:
    signal = doctor(".")
    width = max(len(check["name"]) for check in signal["checks"])
    for check in () if options.json else signal["checks"]:
        print(inert(f"  {check['state']:<4}  {check['name']:<{width}}  {check['detail']}"), flush=True)
    return signal
