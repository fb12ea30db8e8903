"""Read manifests. One that is absent is empty; one that is malformed stops `init`, since a guess would be kept."""

from __future__ import annotations

import configparser
import json
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..model.errors import GateError

Table = dict[str, Any]


def text(path: Path) -> str:
    return path.read_text("utf-8-sig", "replace") if path.is_file() else ""


def toml(path: Path) -> Table:
    return _parsed(path, tomllib.loads)


def json_object(path: Path) -> Table:
    return _parsed(path, json.loads)


def ini(path: Path) -> Table:
    def parse(content: str) -> Table:
        parser = configparser.RawConfigParser(strict=False, allow_no_value=True)
        parser.read_string(content)
        return {name: dict(parser[name]) for name in parser.sections()}

    return _parsed(path, parse)


def table(data: Table, *keys: str) -> Table:
    """The nested table at `keys`; empty where there is none."""
    for key in keys:
        data = inner if isinstance(inner := data.get(key), dict) else {}
    return data


def _parsed(path: Path, parse: Callable[[str], object]) -> Table:
    content = text(path)
    try:
        data = parse(content) if content.strip() else {}
    except (ValueError, configparser.Error) as error:
        raise GateError(f"{path} is malformed: {' '.join(str(error).split())}. Fix it and run init again.") from None
    return data if isinstance(data, dict) else {}
