"""The keys of TOML that people write: checking them, finding their lines, and writing them."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Collection, Mapping
from typing import Any

LONGEST_TIMEOUT = 30 * 86_400
LONGEST_TEXT = 2_000_000  # characters; a table can take hundreds of times the memory of its name
# tomllib's time and memory grow with the square of the number of a key's parts.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")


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


def loads(text: str) -> dict[str, Any]:
    """Whatever is wrong raises ValueError."""
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"it is over the limit of {LONGEST_TEXT // 1_000_000} MB")
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise ValueError(f"a key has more than 32 parts (at line {line})")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def as_timeout(value: Any, *where: str) -> float:
    if not (type(value) in (int, float) and 0 < value <= LONGEST_TIMEOUT):
        raise Mistake("timeout must be a number of seconds above 0, up to 30 days; leave it out for no limit", *where)
    seconds: float = value
    return seconds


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
