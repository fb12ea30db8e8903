"""Edits JSON in place, so that comments, trailing commas and layout stay as their owner wrote them."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import Any

from ..model.density import excess
from .parts import Keys

EMPTY = "{}\n"
MOST_VALUES = 1_000_000  # each is also a node here, and is read again for every edit

# Both also match when they are never closed, which keeps the time linear.
_STRING, _COMMENT = r'"(?:[^"\\]++|\\.)*+"?', r"//[^\r\n]*+|/\*.*?(?:\*/|\Z)"
_TOKEN = re.compile(rf"{_COMMENT}|({_STRING}|[\w.+-]+|\S)", re.S)
_EXTRAS = re.compile(rf"({_STRING})|{_COMMENT}|,(?=(?>\s+|{_COMMENT})*+[\]}}])", re.S)


@dataclass
class _Node:
    lead: int  # where its key starts, if it has one
    start: int
    end: int
    comma: int | None = None
    children: dict[str | int, _Node] = field(default_factory=dict)


def read(text: str) -> Any:
    # Saved history is mostly prose, whose commas cost nothing.
    if excess(text, MOST_VALUES) and (cause := excess(re.sub(_STRING, "", text), MOST_VALUES)):
        raise ValueError(f"it {cause}")
    return json.loads(_EXTRAS.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), text))


def put(text: str, keys: Keys, value: Any) -> str:
    """Replaces what is at `keys`, or adds it as the last member, with the parents that are missing."""
    node, depth = _find(text, keys)
    if depth == len(keys):
        return text[: node.start] + _format(text, value, _margin(text, node.lead)) + text[node.end :]
    for key in reversed(keys[depth + 1 :]):
        value = [value] if isinstance(key, int) else {key: value}
    label = "" if isinstance(keys[depth], int) else json.dumps(keys[depth]) + ": "
    last = max(node.children.values(), key=lambda child: child.start, default=None)
    at = len(text[: node.end - 1].rstrip())  # after any comment on the last member
    if last and "\n" not in text[node.start : node.end]:
        added = f" {label}{json.dumps(value, ensure_ascii=False)}"
    else:
        margin = _margin(text, last.lead) if last else _margin(text, node.lead) + _indent(text)
        added = _newline(text) + margin + label + _format(text, value, margin)
    if last is None:
        closing = "" if "\n" in text[at : node.end] else _newline(text) + _margin(text, node.lead)
        return text[:at] + added + closing + text[at:]
    if last.comma is None:
        return text[: last.end] + "," + text[last.end : at] + added + text[at:]
    return text[:at] + added + "," + text[at:]


def drop(text: str, keys: Keys) -> str:
    parent, _ = _find(text, keys[:-1])
    node = parent.children[keys[-1]]
    before, after = text[: node.lead], text[node.end :]
    if node.comma is not None:
        after = text[node.end : node.comma] + text[node.comma + 1 :]
    elif commas := [child.comma for child in parent.children.values() if child.comma is not None]:
        before = text[: max(commas)] + text[max(commas) + 1 : node.lead]
    kept = before.rstrip()
    if len(kept) == parent.start + 1 and after.lstrip()[0] in "]}":
        return kept + after.lstrip()
    # The line break before the member may be what ends a comment.
    return kept + after if after[0] in "\r\n" or "\n" not in before[len(kept) :] else before + after


def _find(text: str, keys: Keys) -> tuple[_Node, int]:
    """The deepest node on the way to `keys`, and how many of them lead to it."""
    node = _tree(text)
    for depth, key in enumerate(keys):
        if key not in node.children:
            return node, depth
        node = node.children[key]
    return node, len(keys)


def _tree(text: str) -> _Node:
    """`read` has accepted the text."""
    last = top = _Node(0, 0, 0)
    stack: list[_Node] = []
    key: re.Match[str] | None = None
    for token in _TOKEN.finditer(text):
        if token[1] in (None, ":"):
            continue
        if token[1] == ",":
            last.comma = token.start()
        elif token[1] in "]}":
            last = stack.pop()
            last.end = token.end()
        elif stack and text[stack[-1].start] == "{" and key is None:
            key = token
        else:
            last = _Node((key or token).start(), token.start(), token.end())
            if stack:
                stack[-1].children[json.loads(key[0]) if key else len(stack[-1].children)] = last
            else:
                top = last
            if token[1] in "[{":
                stack.append(last)
            key = None
    return top


def _format(text: str, value: Any, margin: str) -> str:
    return json.dumps(value, indent=_indent(text), ensure_ascii=False).replace("\n", _newline(text) + margin)


def _margin(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip())]


def _indent(text: str) -> str:
    found = re.search(r'^([ \t]+)"', text, re.M)
    return found[1] if found else "  "


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
