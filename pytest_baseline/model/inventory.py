"""The compact form in which a baseline remembers tests."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import NamedTuple

_KEY_FOLLOWS = " #"


class Entry(NamedTuple):
    """One test function: its case count, a digest of the case ids, and one of its source ("" where unknown)."""

    cases: int = 1
    ids: str = ""
    body: str = ""


Inventory = Mapping[str, Entry]


def digest(*texts: str) -> str:
    return blake2b("\0".join(texts).encode(errors="backslashreplace"), digest_size=6).hexdigest()


def case_key(case: str) -> str:
    """Parameters can be huge or secret, so only their digest is stored."""
    if case[-14:-12] == _KEY_FOLLOWS:
        return case[-12:]
    return digest(case) if case else ""


def disguised(case: str, masked: str) -> str:
    """A case whose secret is masked keeps its key, so that it stays known, and apart from others that look the same."""
    return case if masked == case else masked + _KEY_FOLLOWS + case_key(case)


def ids_digest(cases: Iterable[str]) -> str:
    ordered = sorted(cases)
    return "" if ordered == [""] else digest(*ordered)
