"""`testing-baseline.xml`: read safely, and written whole, under a lock."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lxml import etree

from ..model.baseline import Baseline
from ..model.errors import GateError
from ..model.names import BASELINE
from . import committed
from .packaged import packaged
from .xml import guests, inventory, reader, writer

LIMIT = 200_000_000
_MOST_NODES = 16_000_000  # more than the gate's own layout fits within LIMIT
_RESTORE = f"restore it with `git checkout -- {BASELINE}`"


def read(root: Path) -> bytes | None:
    return committed.read(root, BASELINE, LIMIT)


def parse(content: bytes) -> Baseline:
    try:
        return reader.read(_document(content))
    except reader.Malformed as error:
        raise GateError(f"{BASELINE}:{error.line}: {error}; {_RESTORE}") from None


def serialize(baseline: Baseline, previous: bytes | None) -> bytes:
    """Keeps the comments, unknown elements and line endings of the `previous` file."""
    previous = previous or (packaged("templates") / BASELINE).read_bytes()
    root, new, mark = _document(previous, inventory.thinned), writer.build(baseline), os.urandom(16).hex()
    tests = inventory.set_aside(new, root, mark)
    guests.carry(root, new)
    root[:] = list(new)
    root.set("version", str(writer.VERSION))
    etree.indent(root, "  ")
    parts = [*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()]
    lines = [
        b'<?xml version="1.0" encoding="UTF-8"?>',
        *(etree.tostring(part, encoding="utf-8") for part in parts),
        b"",
    ]
    around = b"\n".join(lines).split(mark.encode())
    content = b"".join(part for pair in zip(around, [*tests, b""], strict=True) for part in pair)
    return content.replace(b"\n", b"\r\n" if b"\r\n" in previous else b"\n")


@contextmanager
def unchanged_since(root: Path, content: bytes | None) -> Iterator[bool]:
    """Holds the lock, and tells whether the file is still the one that was read."""
    from .locks import held

    with held(str(root)):
        yield read(root) == content


def _whole(content: bytes, **options: Any) -> etree._Element:
    return etree.fromstring(content, etree.XMLParser(**options))


def _document(content: bytes, parsed: Callable[..., etree._Element] = _whole) -> etree._Element:
    committed.refuse_conflict(BASELINE, content, "join the two sides with `pytest-baseline merge`")
    if len(content) > _MOST_NODES and content.count(b"<") + content.count(b"=") > _MOST_NODES:
        raise GateError(f"{BASELINE} is over the limit of {_MOST_NODES:,} tags and attributes; {_RESTORE}")
    try:
        root = parsed(content.lstrip(b" \t\r\n"), resolve_entities=False, no_network=True, load_dtd=False)
    except etree.XMLSyntaxError as error:
        if getattr(error, "code", None) == etree.ErrorTypes.ERR_NO_MEMORY:
            raise MemoryError from error
        cause = " ".join(error.msg.split())
        raise GateError(f"{BASELINE}:{error.lineno}: it is not well-formed XML ({cause}); {_RESTORE}") from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise GateError(f"{BASELINE}: it has a DOCTYPE, which the gate never writes; remove that")
    if root.get("version", "1") not in ("1", "1.0"):
        raise GateError(
            f"{BASELINE} has format version {root.get('version')}, and this pytest-baseline reads "
            f"version {writer.VERSION}; upgrade pytest-baseline"
        )
    return root
