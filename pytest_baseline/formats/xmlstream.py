"""Streams XML in constant memory, with no entities and no network."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

from lxml import etree

from .room import Refused, Room

Element: TypeAlias = etree._Element

ENTITIES = "declares XML entities, which are not read", "write the report without them"
_CHUNK_BYTES = 64 * 1024
_LEADING_BYTES = 1024
# XML forbids control characters, but reporters such as mocha's copy them from coloured failure messages.
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_CONTROL_REFERENCE = re.compile(rb"&#(?:x0{0,3}(?:[0-8bcefBCEF]|1[0-9a-fA-F])|[0-8]|1[124-9]|2\d|3[01]);(?:\[[\d;]*m)?")
_LONGEST_REFERENCE = len("&#x0001B;")


def stream(path: Path, names: Sequence[str], room: Room, *, wide: bool, most_held: int) -> Iterator[Element]:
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
    root, held = None, 0
    for chunk in chain(_chunks(path), [None]):
        room.check()
        if chunk is None:
            parser.close()
        elif (held := held + len(chunk)) > most_held:
            raise Refused(f"has {most_held // 1_000_000} MB without a whole <{names[0]}>", "leave captured output out")
        else:
            parser.feed(chunk if wide else _CONTROL_REFERENCE.sub(b"", chunk.translate(None, _CONTROLS)))
        for _, element in parser.read_events():
            if root is None:
                root = _root(element)
            held = 0
            yield element
        element = None
        if root is not None:
            _forget_finished(root, names)


def name_of(element: Element | None) -> str:
    return "" if element is None else str(element.tag).rpartition("}")[2]


def text_at(element: Element, *names: str) -> str:
    """The text at the end of a path of child elements."""
    return element.findtext("/".join(f"{{*}}{name}" for name in names)) or ""


def _root(element: Any) -> Element:
    """lxml would expand an entity in an attribute's value, whatever the parser's options."""
    tree = element.getroottree()
    if tree.docinfo.internalDTD is not None and tree.docinfo.internalDTD.entities():
        raise Refused(*ENTITIES)
    root: Element = tree.getroot()
    return root


def _chunks(path: Path) -> Iterator[bytes]:
    """The file in pieces that do not split a character reference."""
    with path.open("rb") as file:
        held = file.read(_LEADING_BYTES).lstrip()  # a script's redirected output may start with an empty line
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
