"""Streams XML in constant memory, with no entities and no network."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

_CHUNK_BYTES = 64 * 1024
# XML forbids control characters, but reporters such as mocha's copy them from coloured failure messages.
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_CONTROL_REFERENCE = re.compile(rb"&#(?:x0{0,3}(?:[0-8bcefBCEF]|1[0-9a-fA-F])|[0-8]|1[124-9]|2\d|3[01]);(?:\[[\d;]*m)?")
_LONGEST_REFERENCE = len("&#x0001B;")


def stream(path: Path, names: Sequence[str], *, wide: bool) -> Iterator[Element]:
    """Each element with one of the names, in any namespace. `wide` says that the file is UTF-16 or UTF-32."""
    parser: Any = etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in names],
        resolve_entities=False,
        no_network=True,
        huge_tree=True,  # captured output can pass libxml2's 10 MB for one text
        remove_comments=True,
        remove_pis=True,
        remove_blank_text=True,
    )
    element = root = None
    for chunk in _chunks(path):
        parser.feed(chunk if wide else _CONTROL_REFERENCE.sub(b"", chunk.translate(None, _CONTROLS)))
        for _, element in parser.read_events():
            yield element
        if root is None and element is not None:
            root = element.getroottree().getroot()
        element = None
        if root is not None:
            _forget_finished(root, names)
    parser.close()
    for _, element in parser.read_events():
        yield element


def name_of(element: Element | None) -> str:
    return "" if element is None else str(element.tag).rpartition("}")[2]


def text_at(element: Element, *names: str) -> str:
    """The text at the end of a path of child elements."""
    return element.findtext("/".join(f"{{*}}{name}" for name in names)) or ""


def _chunks(path: Path) -> Iterator[bytes]:
    """The file in pieces that do not split a character reference."""
    held = b""
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            chunk = held + chunk
            cut = chunk.rfind(b"&", -_LONGEST_REFERENCE)
            chunk, held = (chunk, b"") if cut < 0 else (chunk[:cut], chunk[cut:])
            yield chunk
    yield held


def _forget_finished(node: Element, names: Sequence[str]) -> None:
    # Only a last child can still be open, and an open element that is wanted must stay whole.
    while len(node) and name_of(node) not in names:
        del node[:-1]
        node = node[-1]
