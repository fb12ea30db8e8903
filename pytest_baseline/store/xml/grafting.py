"""Brings what a second branch did to comments and other people's elements into a merged document."""

from __future__ import annotations

from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from ...model.baseline import Baseline
from ..baseline_file import _document, serialize
from .guests import _OWNED_ATTRIBUTES, _key, _owned

Place = tuple[object, ...]  # the keys of the gate's own elements, from the root down
_ENTRY_FIELDS = ("BaselineId", "Date", "Changes", "Reason")
_OUTSIDE: Place = ("outside the root",)


class _Document:
    def __init__(self, content: bytes) -> None:
        self.root = _document(content)
        self.hosts: dict[Place, Element] = {}
        outside = (*reversed(list(self.root.itersiblings(preceding=True))), *self.root.itersiblings())
        self.guests = {(_OUTSIDE, _text(guest)): guest for guest in outside} | dict(self._walk(self.root, ()))

    def _walk(self, host: Element, place: Place) -> Iterator[tuple[tuple[Place, bytes], Element]]:
        self.hosts[place] = host
        for child in host:
            if _owned(host, child) or (host.tag == "Entry" and child.tag in _ENTRY_FIELDS):
                yield from self._walk(child, (*place, _identity(child)))
            else:
                yield (place, _text(child)), child


def serialize_joined(baseline: Baseline, base: bytes | None, first: bytes, second: bytes) -> bytes:
    merged, theirs = _Document(serialize(baseline, first)), _Document(second)
    old = _Document(base) if base else None
    before = old.guests if old else {}
    for place, text in before.keys() - theirs.guests.keys():
        if place in theirs.hosts and place in merged.hosts and (place, text) in merged.guests:
            merged.hosts[place].remove(merged.guests[place, text])
    for (place, text), guest in theirs.guests.items():
        if (place, text) not in before and (place, text) not in merged.guests:
            _graft(merged, place, guest)
    for place in theirs.hosts.keys() & merged.hosts.keys():
        for name, value in theirs.hosts[place].items():
            was = old.hosts[place].get(name) if old and place in old.hosts else None
            if name not in _OWNED_ATTRIBUTES and merged.hosts[place].get(name) == was:
                merged.hosts[place].set(name, value)
    ending = b"\r\n" if b"\r\n" in first else b"\n"
    return serialize(baseline, etree.tostring(merged.root.getroottree(), encoding="utf-8") + ending)


def _graft(merged: _Document, place: Place, guest: Element) -> None:
    """A guest stays before the element that it preceded, or moves up when its parent is gone."""
    following, guest.tail = guest.getnext(), None
    if place == _OUTSIDE:
        merged.root.addprevious(guest)
        return
    while following is not None and (*place, _identity(following)) not in merged.hosts:
        following = following.getnext()
    if following is not None:
        merged.hosts[(*place, _identity(following))].addprevious(guest)
        return
    while place not in merged.hosts:
        place = place[:-1]
    merged.hosts[place].append(guest)


def _identity(element: Element) -> object:
    """A merge gives an entry another number."""
    return _key(element)[1:] if element.tag == "Entry" else _key(element)


def _text(guest: Element) -> bytes:
    return b"".join(etree.tostring(guest, with_tail=False).split())
