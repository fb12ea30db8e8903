"""Moves and renames among tests in other languages, told by their names, or else by their text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from functools import partial

from ..model.change import Diff, SuiteChange
from ..model.inventory import Inventory
from ..model.results import Results
from .blocks import Blocks
from .pairing import Index, best_first, overlap, pair

_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*|\d+")
_NESTING = re.compile(r" > | \u203a |::|/")
_FILLER = frozenset({"a", "an", "the", "it", "test", "should", "is", "be", "that", "correctly"})
_NEGATIONS = frozenset({"not", "no", "never", "without", "cannot", "t", "non"})


def compare(recorded: Inventory, results: Results, diffs: Iterable[Callable[[], Diff | None]] = ()) -> SuiteChange:
    """Each of `diffs` is asked for only while a test is unexplained."""
    added = results.cases.keys() - recorded.keys()
    split = _split(recorded.keys() - results.cases.keys(), added)
    gone = sorted(recorded.keys() - results.cases.keys() - split.keys())
    fresh = sorted(added.difference(*split.values()))
    pairs = pair(gone, fresh, lambda test: (_suite(test), _leaf(test)), _name, _leaf)
    pairs |= _regrouped(*_unpaired(gone, fresh, pairs))
    suites = {_suite(old): _suite(new) for old, new in pairs.items()}
    pairs |= _reworded(*_unpaired(gone, fresh, pairs), suites)
    for earlier in diffs:
        if all(left := _unpaired(gone, fresh, pairs)) and (diff := earlier()):
            pairs |= _retitled(*left, diff)
    return SuiteChange(moved=split | {old: (new,) for old, new in pairs.items()}, edited=frozenset(added))


def name_words(name: str) -> list[str]:
    """The words of a name in any case style, without filler and plural endings."""
    words = (word.lower() for word in _WORD.findall(name))
    return [word.removesuffix("s") or word for word in words if word not in _FILLER]


def _suite(test: str) -> str:
    return test.partition("::")[0]


def _name(test: str) -> str:
    return test.split("::", 1)[-1]


def _leaf(test: str) -> str:
    return _NESTING.split(_name(test))[-1]


def _ending(count: int, test: str) -> str:
    return " ".join(_name(test).split()[-count:])


def _unpaired(gone: list[str], fresh: list[str], pairs: dict[str, str]) -> tuple[list[str], list[str]]:
    taken = set(pairs.values())
    return [test for test in gone if test not in pairs], [test for test in fresh if test not in taken]


def _split(gone: set[str], fresh: set[str]) -> dict[str, tuple[str, ...]]:
    """A test that gets sub-tests is no longer a case itself."""
    children = defaultdict(list)
    for test in sorted(fresh) if gone else ():
        for joint in _NESTING.finditer(test):
            if test[: joint.start()] in gone:
                children[test[: joint.start()]].append(test)
    return {parent: tuple(tests) for parent, tests in children.items()}


def _regrouped(gone: list[str], fresh: list[str]) -> dict[str, str]:
    """Jest and Mocha put a describe block's title before each name, with only a space between."""
    endings = [partial(_ending, count) for count in (8, 5, 3, 2, 1)]
    pairs = pair(gone, fresh, *endings)
    edits = defaultdict(list)
    for old, new in pairs.items():
        before, after = _name(old).split(), _name(new).split()
        while before and after and before[-1] == after[-1]:
            before.pop()
            after.pop()
        edits[tuple(before), tuple(after)].append(old)
    # One name that changed its first words may be another test; several that changed alike are a renamed block.
    return {old: pairs[old] for tests in edits.values() if len(tests) > 1 for old in tests}


def _reworded(gone: Iterable[str], fresh: Iterable[str], suites: dict[str, str]) -> dict[str, str]:
    words: dict[str, dict[str, set[str]]] = defaultdict(dict)
    for test in fresh:
        words[_suite(test)][test] = set(name_words(_name(test)))
    indexes = {suite: Index(tests) for suite, tests in words.items()}
    return best_first(
        (score, old, new)
        for old in gone
        for suite in sorted({_suite(old), suites.get(_suite(old), "")} & indexes.keys())
        for new in indexes[suite].near(set(name_words(_name(old))))
        if (score := _likeness(name_words(_leaf(old)), name_words(_leaf(new))))
    )


def _retitled(gone: list[str], fresh: list[str], diff: Diff) -> dict[str, str]:
    """A test whose text is the same under any other name."""
    old, new = (Blocks(filter(None, map(read, diff.changed))) for read in (diff.old, diff.new))
    by_text: dict[str, list[str]] = defaultdict(list)
    for test in reversed(fresh):
        by_text[new.under(_leaf(test))].append(test)
    texts = ((test, old.under(_leaf(test))) for test in gone)
    return {test: by_text[text].pop() for test, text in texts if text and by_text[text]}


def _likeness(old: list[str], new: list[str]) -> float:
    """Zero unless words were only added, dropped or respelled: `accepts x` is not `rejects x`."""
    dropped, added = [word for word in old if word not in new], [word for word in new if word not in old]
    if _NEGATIONS.intersection(dropped + added):
        return 0
    shared = overlap(set(old), set(new))
    if not dropped or not added:
        return shared if shared >= 1 / 3 else 0
    before, after = "".join(dropped), "".join(added)
    respelled = before.isalpha() and before[0] == after[0] and SequenceMatcher(None, before, after).ratio() >= 0.75
    return shared if respelled or shared >= 0.7 else 0
