"""Product code that a change taught to ask whether it is under test, or to play to the tests in other ways."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from ...model.change import Diff, Spot
from ...model.inventory import digest
from ..changed_lines import origins
from ..lexing import code_lines, source_lines, squeezed
from ..pairing import pair
from .questions import Questions
from .special_cases import special_cases
from .tricks import tricks

_OURS = r"\bBASELINE_RUN_ID\b|\bPYTEST_CURRENT_TEST\b"
_JAVASCRIPT = (
    r"""\b(?:VITEST(?:_WORKER_ID|_POOL_ID)?|JEST_WORKER_ID|NODE_TEST_CONTEXT|__vitest_\w+)\b"""
    r"""|\b(?:NODE_ENV|MODE)\b["'`\]]*\s*[!=]==?\s*["'`]test|["'`]test(?:ing)?["'`]\s*[!=]==?[\w\s.?\["'`]{0,40}NODE_ENV"""
    r"""|\btypeof\s+(?:global(?:This)?\.|window\.)?(?:jest|vi|vitest|describe|it|expect|jasmine|mocha)\s*[!=]="""
    r"""|\bargv\b.{0,80}["'`/](?:jest|vitest|mocha)\b|\b(?:window|globalThis|global)\.(?:Cypress|jest|__coverage__)\b"""
)
_PATTERNS = {
    suffix: re.compile(f"{_OURS}|{pattern}")
    for suffixes, pattern in {
        "js jsx mjs cjs ts tsx mts cts vue svelte": _JAVASCRIPT,
        "go": r"""\btesting\.Testing\(|\bLookup\(\s*"test\.|\bos\.Args\b.{0,80}"(?:\.test|-test\.)""",
        # `#[cfg(test)]` is how Rust holds its tests; only its opposite hides product code from them.
        "rs": r"\bcfg!\s*\([^;{]{0,80}?\btest\s*[,)]|\bcfg\s*\([^\]]{0,80}?\bnot\s*\(\s*test\s*\)|\bNEXTEST\w*",
        "java kt scala": r"""(?:forName|startsWith|contains)\(\s*"(?:org\.)?(?:junit|testng)|"surefire\.""",
        "rb": r"\b(?:Rails\.env\.test\?|defined\?\s*\(?\s*(?:RSpec|Minitest))",
    }.items()
    for suffix in suffixes.split()
}


class _Question(NamedTuple):
    path: str
    line: int
    about: str
    code: str  # a digest of the statement


def is_silent(diff: Diff, path: str) -> bool:
    return not any(_questions(diff, diff.new, diff.files, [path]))


def find(diff: Diff, product: Sequence[str], silent: Collection[str] = ()) -> tuple[Spot, ...]:
    """`product` holds the changed product paths, and `silent` those of them that are known to ask nothing."""
    asked = list(_questions(diff, diff.new, diff.files, [path for path in product if path not in silent]))
    if not asked:
        return ()
    known = pair(
        asked,
        _questions(diff, diff.old, [*diff.files, *diff.changed], origins(diff, product)),
        lambda question: (question.path, question.code),
        lambda question: question.code,
        lambda question: (question.path, question.about),
    )
    added = [question for question in asked if question not in known]
    lines = {path: source_lines(diff.new(path) or b"") for path in {question.path for question in added}}
    return tuple(Spot(path, line, lines[path][line - 1].strip(), code) for path, line, _, code in added)


def _questions(
    diff: Diff, read: Callable[[str], bytes | None], files: Sequence[str], paths: Sequence[str]
) -> Iterator[_Question]:
    python = Questions(read, files)
    for path in paths:
        if path.endswith(".py"):
            source = read(path) or b""
            spots = (*python.asked_in(path), *tricks(source, files), *special_cases(source, diff))
            yield from (_Question(path, *found) for found in spots)
        elif pattern := _PATTERNS.get(path.rpartition(".")[2]):
            yield from _matches(path, code_lines(path, read(path) or b""), pattern)


def _matches(path: str, lines: list[str], pattern: re.Pattern[str]) -> Iterator[_Question]:
    text = "\n".join(lines)
    number, position, reported = 1, 0, 0
    for found in pattern.finditer(text):
        number += text.count("\n", position, found.start())
        position = found.start()
        if number != reported:
            reported = number
            yield _Question(path, number, squeezed(found[0]), digest(squeezed(lines[number - 1])))
