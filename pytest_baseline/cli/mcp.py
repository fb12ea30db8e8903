"""`pytest-baseline mcp`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from typing import NoReturn

from ..agents.install import NO_SDK, has_sdk
from ..gate.installing import root_of
from ..model.errors import GateError

EXAMPLES = """\
  pytest-baseline mcp    started by an agent host; `pytest-baseline install` writes the entry
"""


def configure(parser: ArgumentParser) -> None:
    pass


def run(options: Namespace) -> NoReturn:
    if not has_sdk():
        raise GateError(NO_SDK)
    from ..agents.mcp_server import server

    with suppress(KeyboardInterrupt):
        server(root_of(".")).run()
    raise SystemExit(0)
