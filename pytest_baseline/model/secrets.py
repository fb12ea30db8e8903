"""Keeps the values of secret-looking environment variables out of what the gate stores or prints."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

MASK = "***"
SHORTEST = 6
_SECRET_NAME = re.compile(r"TOKEN|SECRET|PASSW|PASSPHRASE|CREDENTIAL|APIKEY|(^|_)(KEY|PASS|PAT|AUTH|DSN)($|_)", re.I)
_NAMES_A_PLACE = re.compile(r"_(FILE|PATH|DIR|SOCK)$", re.I)
_PASSWORD_IN_URL = re.compile(r"://[^/:@\s]*:([^/@\s]+)@")


def values(env: Mapping[str, str]) -> list[str]:
    """Longest first, so that one which holds another is masked whole."""
    found = {password for value in env.values() for password in _PASSWORD_IN_URL.findall(value)}
    for name, value in env.items():
        if _SECRET_NAME.search(name) and not _NAMES_A_PLACE.search(name):
            found.update(map(str.strip, value.splitlines()))
    return sorted((value for value in found if len(value) >= SHORTEST), key=len, reverse=True)


def mask(text: str, secret: Sequence[str]) -> str:
    for value in secret:
        text = text.replace(value, MASK)
        if len(value) > 16:  # pytest shortens long values to their two ends
            text = _mask_ends(text, value)
    return text


def _mask_ends(text: str, value: str) -> str:
    for size in range(min(len(value) - 1, 120), 7, -1) if value[:8] in text or value[-8:] in text else ():
        text = text.replace(value[:size] + "...", MASK + "...").replace("..." + value[-size:], "..." + MASK)
    return text
