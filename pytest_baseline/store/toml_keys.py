"""The keys of TOML that people write: checking them, finding their lines, and writing them."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Mapping
from typing import Any


class Mistake(Exception):
    """`where` is the path of keys that leads to it, from which the caller finds the line."""

    def __init__(self, message: str, *where: str) -> None:
        super().__init__(message)
        self.where = where

    def line_in(self, lines: list[str], first: int, end: int) -> int:
        index = first
        for key in self.where:
            mention = re.compile(rf"""[^#=]*?(?<![\w-]){re.escape(key)}["']?\s*[=\].]""", re.IGNORECASE)
            index = next((i for i in range(index, end) if mention.match(lines[i])), index)
        return index + 1


def as_table(value: object, *where: str) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise Mistake(f"{where[-1]} must be a table", *where)
    return value


def known_keys(table: Mapping[str, Any], keys: Collection[str], *where: str) -> dict[str, Any]:
    known: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower().replace("-", "_")
        if key not in keys:
            from difflib import get_close_matches

            close = get_close_matches(key, keys, 1)
            advice = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(keys)}"
            raise Mistake(f"unknown key {written!r}; {advice}", *where, written)
        if key in known:
            raise Mistake(f"{key} is given twice; keep one", *where, written)
        known[key] = value
    return known


def key_text(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else value_text(name)


def value_text(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key_text(key)} = {value_text(item)}" for key, item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
