"""What has changed since the kept tree, as a unified diff for reading."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Mapping

from ...store.undo import Swap
from ...store.versions import Version

LONGEST_FILE, MOST_LINES = 5_000, 10_000  # in lines; difflib's time grows with the square of a file's length
_LARGEST = 1_000_000


def patch(swaps: Mapping[str, Swap]) -> list[str]:
    lines: list[str] = []
    for index, (path, (now, then)) in enumerate(sorted(swaps.items())):
        if len(lines) > MOST_LINES:
            return [*lines, f"... and {len(swaps) - index:,} more changed files"]
        lines += _file(path, then, now)
    return lines


def _file(path: str, old: Version | None, new: Version | None) -> Iterator[str]:
    yield f"--- a/{path}" if old else "--- /dev/null"
    yield f"+++ b/{path}" if new else "+++ /dev/null"
    if (kinds := [_kind(old), _kind(new)]) != ["file", "file"] and set(kinds) != {"file", "absent"}:
        yield f"({kinds[0]} -> {kinds[1]})"
    contents = [version.content if version else b"" for version in (old, new)]
    if contents[0] == contents[1]:
        return
    if any(b"\0" in each or len(each) > _LARGEST or each.count(b"\n") > LONGEST_FILE for each in contents):
        yield f"(binary or long: {len(contents[0]):,} -> {len(contents[1]):,} bytes)"
        return
    before, after = ([line.decode(errors="backslashreplace") for line in each.splitlines()] for each in contents)
    yield from list(difflib.unified_diff(before, after, lineterm=""))[2:] or ["(only line ends differ)"]


def _kind(version: Version | None) -> str:
    return "absent" if not version else "link" if version.is_link else "executable" if version.executable else "file"
