"""The inventory as lines of text, since 100,000 elements take 100 MB. Only a file that has guests gets elements."""

from __future__ import annotations

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from lxml import etree
from lxml.etree import _Element as Element

from ...model.baseline import Marks
from ...model.inventory import Entry
from .text import escape

_FILES = "Tier[Environment]/Inventory/File"
_WITHOUT_GUESTS = re.compile(rb'<File[^>]*>(?:\s*<Test(?: (?:name|cases|ids|body|only)="[^"]*")*/>)*\s*</File>')
_IN_ATTRIBUTE = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;", "\t": "&#9;"})


def files(environments: Mapping[str, Marks]) -> Iterator[tuple[str, str]]:
    """Each file's path, and the markup of its tests. A test that is the same in every environment takes one line."""
    functions = defaultdict(list)
    for environment, marks in sorted(environments.items()):
        for function, entry in marks.inventory.items():
            path, colons, name = function.partition("::")
            path, name = (path, name) if colons and path else ("", function)
            functions[path].append((name, entry, environment))
    for path in sorted(functions):
        rows: dict[tuple[str, Entry], list[str]] = defaultdict(list)
        for name, entry, environment in sorted(functions.pop(path)):
            rows[name, entry].append(environment)
        lines = (_line(*test, where if len(where) < len(environments) else []) for test, where in rows.items())
        yield path, "".join(lines) + "\n      "


def _line(name: str, entry: Entry, only: list[str]) -> str:
    line = "\n        <Test" + _attribute("name", name)
    if entry.cases != 1:
        line += f' cases="{entry.cases}"'
    line += _attribute("ids", entry.ids) + _attribute("body", entry.body)
    return line + (_attribute("only", " ".join(only)) + "/>" if only else "/>")


def _attribute(name: str, value: str) -> str:
    plain = value.isalnum() or value.isidentifier()
    return value and f' {name}="{value if plain else escape(value).translate(_IN_ATTRIBUTE)}"'


def thinned(content: bytes, **options: Any) -> Element:
    """Parses a document that is about to be rewritten, dropping the tests of each file that has no guests."""
    ends = etree.iterparse(io.BytesIO(content), tag="File", **options)
    for _, file in ends:
        above = list(file.iterancestors())
        owned = [each.tag for each in above] == ["Inventory", "Tier", "TestingBaseline"]
        if owned and above[1].find("Environment") is not None and _WITHOUT_GUESTS.match(etree.tostring(file)):
            del file[:]
    root: Element = ends.root
    return root


def set_aside(new: Element, old: Element, mark: str) -> list[bytes]:
    """The markup that the `new` files hold as text, each replaced by `mark`, or by elements where guests may come."""
    visited, aside = {file.get("name") for file in old.iterfind(_FILES) if len(file)}, []
    for file in new.iterfind(_FILES):
        if file.get("name") in visited:
            file[:], file.text = list(etree.fromstring(f"<File>{file.text}</File>")), None
        else:
            aside.append((file.text or "").encode())
            file.text = mark
    return aside
