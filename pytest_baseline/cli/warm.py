"""A gate that is started before it is needed, as by the MCP server."""

from __future__ import annotations

import json
import sys

from ..gate.warmth import warm_up
from . import check, parsing  # noqa: F401 (loaded while there is time)


def awaited_arguments() -> list[str]:
    warm_up(".")
    return list(json.loads(sys.stdin.read() or sys.exit()))
