"""Lets any string pass through XML, which has no way to hold control characters."""

from __future__ import annotations

import re

_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|\\(?=u\{)")
_ESCAPED = re.compile(r"\\u\{([0-9a-f]{1,4})\}")


def escape(text: str) -> str:
    if text.isprintable() and "\\" not in text:
        return text
    return _UNSAFE.sub(lambda match: f"\\u{{{ord(match[0]):x}}}", text)


def unescape(text: str) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text) if "\\u{" in text else text
