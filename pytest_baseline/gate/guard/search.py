"""Works out which files a `find` would act on. A test that is not known here counts as met."""

from __future__ import annotations

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import takewhile

from . import programs
from .position import UNKNOWN
from .stakes import CACHES, HISTORIES, Stakes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .shell import Shell

_RUNS = ("-exec", "-execdir", "-ok")
_TESTS = ("-name", "-iname", "-path", "-ipath", "-wholename", "-type")


def find(words: list[str], shell: Shell) -> str:
    starts = list(takewhile(lambda word: not word.startswith(("-", "(", "!")), words))
    rest = words[len(starts) :]
    tests = list(takewhile(lambda word: word not in (*_RUNS, "-delete"), rest))
    action, *command = rest[len(tests) :] or [""]
    command = list(takewhile(lambda word: word not in (";", "+"), command))
    found = [name for start in starts or ["."] for name in _found(start, tests, shell.stakes)]
    shell.stakes.swept.update(map(shell.stakes.path, found))
    for name in found:
        if action == "-delete" and not os.path.isdir(shell.stakes.path(name)):  # it leaves a folder that is not empty
            shell.stakes.wipe(name)
        elif action in _RUNS:
            programs.follow([word.replace("{}", name) for word in command], shell, "")
    return UNKNOWN if action else "".join(f"{name}\n" for name in found)


def _found(start: str, tests: list[str], stakes: Stakes) -> Iterator[str]:
    if not stakes.may_hold_work(start):
        return
    if UNKNOWN in stakes.path(start):
        yield os.path.join(start, UNKNOWN)
        return
    if not os.path.lexists(stakes.path(start)):
        return
    least, most = _depth(tests, "-mindepth", 0), _depth(tests, "-maxdepth", 100)
    pending = [(start, 0)]
    while pending:
        name, depth = pending.pop()
        path = os.path.join(stakes.folder, name)
        entry = _Entry(name, path, tests)
        if depth >= least and entry.matches():
            yield name
        passed_over = entry.pruned or os.path.basename(name) in CACHES | HISTORIES or os.path.islink(path)
        if depth < most and not passed_over and os.path.isdir(path) and os.access(path, os.R_OK):
            pending += ((os.path.join(name, child), depth + 1) for child in os.listdir(path))


def _depth(tests: list[str], option: str, default: int) -> int:
    number = "".join(tests[tests.index(option) + 1 :][:1]) if option in tests else ""
    return int(number) if number.isdecimal() else default


class _Entry:
    """Reads find's expression for one file. None stands for a test whose result is not known."""

    def __init__(self, name: str, path: str, tests: list[str]) -> None:
        self._name, self._path, self._words = name, path, tests[::-1]
        self._has_alternatives = "-o" in tests
        self.pruned = False

    def matches(self) -> bool:
        # In `A -prune -o B`, the action belongs to B alone.
        return self._either() is not False and not (self.pruned and self._has_alternatives)

    def _either(self) -> bool | None:
        choices: list[list[bool | None]] = [[]]
        while self._words and (word := self._words.pop()) != ")":
            if word in ("-o", "-or"):
                choices.append([])
            elif word == "-prune":
                self.pruned |= all(choices[-1])
            elif word.startswith(("-", "(", "!")) and word not in ("-a", "-and", "-print", "-print0"):
                choices[-1].append(self._test(word))
        results = [False if False in tests else None if None in tests else True for tests in choices]
        return True if True in results else None if None in results else False

    def _test(self, word: str) -> bool | None:
        if word == "(":
            return self._either()
        if word == "-empty":
            return not (os.listdir if os.path.isdir(self._path) else lambda path: os.lstat(path).st_size)(self._path)
        if not self._words or word not in (*_TESTS, "!", "-not"):
            return None
        operand = self._words.pop()
        if word in ("!", "-not"):
            return None if (result := self._test(operand)) is None else not result
        if word == "-type":
            return ("l" if os.path.islink(self._path) else "d" if os.path.isdir(self._path) else "f") in operand
        subject = os.path.basename(self._name) if word in ("-name", "-iname") else self._name
        return fnmatchcase(subject.lower(), operand.lower()) if word[1] == "i" else fnmatchcase(subject, operand)
