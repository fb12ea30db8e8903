"""A report file, as lines, as JSON or as a stream of XML elements."""

from __future__ import annotations

import json
import re
import stat
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from ..model.density import excess
from ..model.errors import ReportError
from .room import Room
from .xmlstream import ENTITIES, Element, stream

MEGABYTE = 1_000_000
MAX_BYTES = 1000 * MEGABYTE
MAX_DOCUMENT_BYTES = 200 * MEGABYTE  # a JSON document is parsed whole
MAX_LINE = 20 * MEGABYTE
MAX_DEPTH = 100  # of suites or subtests
HEAD_BYTES = 256 * 1024
_CHECKED_EVERY = 64 * 1024
COLOUR = re.compile(r"\x1b(?:\[[0-9;]*m|\(B)")
_XML_TOKEN = re.compile(r"<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|<(!ENTITY)|<(?:[\w.-]+:)?(\w[\w.-]*)", re.DOTALL)


class UnfinishedRun(ReportError):
    """A report shows that its runner stopped early."""


class Report:
    def __init__(self, path: Path, base: Path | None = None, room: Room | None = None) -> None:
        self.path, self.room = path, room or Room()
        self.base = base or path.parent  # the tier's folder, where it is known
        try:
            if not stat.S_ISREG(path.stat().st_mode):  # a pipe or a device may never end
                raise self.error("cannot be read (it is no regular file)", "check the report's path")
            self._refuse_above(MAX_BYTES)
            with path.open("rb") as file:
                start = file.read(HEAD_BYTES)
        except OSError as error:
            raise self.error(f"cannot be read ({error.strerror})", "check the report's path") from error
        self._encoding = json.detect_encoding(start)
        self.head = COLOUR.sub("", start.decode(self._encoding, "replace"))

    def error(self, cause: str, fix: str = "run the command to see why") -> ReportError:
        return ReportError(" ".join(f"{self.path} {cause[:300]}; {fix}".splitlines()))

    def cut_off(self, sign: str) -> ReportError:
        return self.error(f"is cut off or malformed ({sign})", "check that the command runs to its end")

    def too_deep(self) -> ReportError:
        return self.error(f"is nested more than {MAX_DEPTH} levels deep", "check what wrote it")

    def unfinished(self, sign: str) -> UnfinishedRun:
        return UnfinishedRun(*self.error(f"shows that the run stopped early ({sign})").args)

    @cached_property
    def root(self) -> str:
        """The name of the root element, or "" if this is not XML."""
        if self.head.lstrip().startswith("<"):
            for token in _XML_TOKEN.finditer(self.head):
                if token[1]:
                    raise self.error(*ENTITIES)
                if token[2]:
                    return token[2]
        return ""

    def has_keys(self, *keys: str) -> bool:
        """Whether the head holds JSON with all these keys, at any depth."""
        return not self.root and all(re.search(rf'"{key}"\s*:', self.head) for key in keys)

    def has_line(self, pattern: str) -> bool:
        """Whether a line of the head starts with this regular expression."""
        return not self.root and re.search(f"^(?:{pattern})", self.head, re.MULTILINE) is not None

    def lines(self) -> Iterator[str]:
        """Each line, without colours or trailing space."""
        with self.path.open(encoding=self._encoding, errors="replace") as file:
            unchecked = _CHECKED_EVERY
            while line := file.readline(MAX_LINE + 1):
                if (unchecked := unchecked + len(line)) > _CHECKED_EVERY:
                    self.room.check()
                    unchecked = 0
                if len(line) > MAX_LINE:
                    raise self.error(f"has a line of more than {MAX_LINE // MEGABYTE} MB", "leave captured output out")
                yield COLOUR.sub("", line).rstrip()

    def document(self) -> Any:
        self._refuse_above(MAX_DOCUMENT_BYTES)
        self.room.check()
        if cause := excess(text := self.path.read_text(self._encoding, "replace")):
            raise self.error(cause, "split it, or leave captured output out")
        return json.loads(text)

    def elements(self, *names: str) -> Iterator[Element]:
        """Each whole element with one of these names. Of its ancestors, only the attributes can be relied on."""
        wide = not self._encoding.startswith("utf-8")
        return stream(self.path, names, self.room, wide=wide, most_held=MAX_DOCUMENT_BYTES)

    def _refuse_above(self, limit: int) -> None:
        if self.path.stat().st_size > limit:
            raise self.error(f"is larger than {limit // MEGABYTE} MB", "split it, or leave captured output out")


@lru_cache(maxsize=4096)
def seconds(text: str | None) -> float:
    """A duration as written under any locale: `0.014`, `0,014` or `1,234.5`. No outcome depends on it."""
    text = text or "0"
    try:
        value = float(text.replace(",", "" if "." in text else "."))
    except ValueError:
        return 0.0
    return value if 0 < value < 1e12 else 0.0
