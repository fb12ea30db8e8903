"""Adds and removes one flat table of a TOML file, and leaves the rest of its text alone."""

from __future__ import annotations

import json
import re
from typing import Any

from ..gate.installing import read_toml
from .parts import Keys

EMPTY = ""


def read(text: str) -> Any:
    return read_toml(text)


def put(text: str, keys: Keys, value: Any) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = [_header(keys), *(f"{key} = {json.dumps(item, ensure_ascii=False)}" for key, item in value.items())]
    table = newline.join(lines) + newline
    if span := _span(text, keys):
        return text[: span[0]] + table + text[span[1] :]
    return text + newline * bool(text) + table


def drop(text: str, keys: Keys) -> str:
    span = _span(text, keys)
    if span is None:
        return text
    before, after = text[: span[0]], text[span[1] :]
    return re.sub(r"(^|(?<=\n))\r?\n\Z" if after else r"\r?\n\Z", "", before) + after


def _header(keys: Keys) -> str:
    return f"[{'.'.join(map(str, keys))}]"


def _span(text: str, keys: Keys) -> tuple[int, int] | None:
    """From the header to the table's last key; comments after that belong to what follows."""
    body = r"(?:(?:[ \t]*(?:#.*)?\r?\n)*+[ \t]*[^\[\s#].*\n?)*"
    found = re.search(rf"^{re.escape(_header(keys))}.*\n{body}", text, re.M)
    return found.span() if found else None
