"""Which files belong to a tier's tests, and which to the product."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from fnmatch import translate
from functools import cached_property
from pathlib import PurePosixPath

from ..model.change import Diff, Layout
from ..model.names import ACCEPTED, BASELINE, PROTOCOL
from ..model.paths import folders_of
from . import pytest_config

START_UP = ("sitecustomize.py", "usercustomize.py")

_TEST_FOLDER = re.compile(r"(\w+[_-])?(tests?|testing)|tests?[_-]\w+|specs?|e2e|unittests?|testsuite", re.I)
_SURE_TEST_FOLDERS = frozenset({"tests", "test", "__tests__", "__snapshots__", "__mocks__", "testdata", "e2e", "spec"})
_TEST_FILE = re.compile(
    r"test_.*|conftest\.py|tests\.py|.*[._-](test|spec|cy)\.\w+|.*_tests\.\w+|\w*[a-z0-9](Tests?|IT|Spec)\.\w+|.*\.snap"
)
_GOLDEN_FOLDER = re.compile(
    r"_*(goldens?([_-]\w+)?|snapshots?|test[_-]?data|fixtures|expected([_-]\w+)?|cassettes|approv(ed|als))_*", re.I
)
_GOLDEN_FILE = re.compile(r".+\.(golden|snap|ambr|approved|expected)(\.\w+)?", re.I)
_HELPER = re.compile(r"(^|[/_])(test\w*|helpers?|fixtures?|factories|fakes?|mocks?|stubs?|support|assert\w*)([/_.]|$)")
_CHECKS = re.compile(rb"^[ \t]*(assert\b|(import|from) (pytest|unittest|mock)\b)", re.M)
_IMPORTS = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*(?:from|import|pytest_plugins)\b(?:[^\n(\[]*[(\[][^)\]]*|.*)", re.M)
_DEFINES_TESTS = re.compile(rb"^[ \t]*(async )?def test", re.M)
_PROSE = re.compile(r"(readme|change(log|s)|history|news|licen[sc]e|authors|contributing)(\.(md|rst|txt))?", re.I)
_MANIFEST = re.compile(
    r"(requirements|constraints).*\.(txt|in)|.*[.-]lock(\.\w+)?|package\.json|cargo\.toml|go\.(mod|sum)|pom\.xml"
    r"|manifest\.in|version(\.txt)?|(docker|make)file|py\.typed|\.git\w+|\.coveragerc",
    re.I,
)
# A program that a test names is what it tests, and not what it expects.
_PROGRAMS = frozenset(
    ".pyi .pyx .c .h .cpp .rs .go .java .js .mjs .ts .sh .bash .ps1 .rb .pl .sql .ipynb .j2 .jinja .jinja2".split()  # noqa: SIM905
)


def test_side(diff: Diff, layout: Layout) -> frozenset[str]:
    """The changed paths that belong to this tier's tests."""
    return Sides(diff, layout).changed


def is_test_path(path: str) -> bool:
    """Whether the name alone says that this is a test or its data, in any language."""
    *folders, name = path.split("/")
    return bool(_TEST_FILE.fullmatch(name)) or any(folder.lower() in _SURE_TEST_FOLDERS for folder in folders)


def is_paperwork(path: str) -> bool:
    """The gate's own files, READMEs, changelogs and the like."""
    return path.split("/")[0] in (PROTOCOL, BASELINE, ACCEPTED) or bool(_PROSE.fullmatch(path.rpartition("/")[2]))


def within(path: str, folder: str) -> bool:
    return folder in ("", ".", path) or path.startswith(folder + "/")


class Sides:
    """Sorts the files of both revisions for one tier. Contents are read only where names do not decide."""

    def __init__(self, diff: Diff, layout: Layout) -> None:
        self.diff, self.layout = diff, layout

    @cached_property
    def changed(self) -> frozenset[str]:
        return frozenset(filter(self._holds, self.diff.changed))

    @cached_property
    def changed_code(self) -> frozenset[str]:
        return frozenset(path for path in self.diff.changed if path.endswith(".py") and self._holds(path))

    @cached_property
    def code(self) -> frozenset[str]:
        """Every Python file of the tests, changed or not, at either revision."""
        return self._plain_code | {path for path in self._python - self._plain_code if self._is_helper(path)}

    @cached_property
    def modules(self) -> frozenset[str]:
        """The Python files that tests are, or were, collected from."""
        return frozenset(filter(self._is_test_module, self._python))

    @cached_property
    def folder_files(self) -> frozenset[str]:
        """The conftest and `__init__.py` files, which pytest loads for all tests in their folder."""
        return frozenset(path for path in self.code if path.rpartition("/")[2] in ("conftest.py", "__init__.py"))

    @cached_property
    def imported(self) -> frozenset[str]:
        return imported_words(self._tests_text)

    def old(self, path: str) -> bytes | None:
        """Like `diff.old`, without asking source control for what is on the disk."""
        return self.diff.old(path) if path in self.diff.changed else self.diff.new(path)

    def in_source(self, path: str) -> bool:
        return any(within(path, source) for source in self.layout.source)

    def _holds(self, path: str) -> bool:
        file = PurePosixPath(path)
        if file.suffix == ".py":
            return self._is_plain_code(path) or self._is_helper(path)
        if path in self.layout.test_files:
            return True
        if pytest_config.is_config(path) and self._configures(str(file.parent)):
            return pytest_config.settings(path, self.diff.old(path)) != pytest_config.settings(
                path, self.diff.new(path)
            )
        if self._in_test_folder(path):
            # Deeper down, a README or a manifest is part of a sample that tests work on.
            return not (self._is_listing(path) and str(file.parent) in self._test_homes)
        return not self._is_listing(path) and not pytest_config.is_config(path) and self._is_golden(file)

    @staticmethod
    def _is_listing(path: str) -> bool:
        return is_paperwork(path) or bool(_MANIFEST.fullmatch(path.rpartition("/")[2]))

    def _configures(self, folder: str) -> bool:
        return within(self.layout.cwd, folder) or any(within(path, folder) for path in self.layout.test_files)

    @cached_property
    def _python(self) -> frozenset[str]:
        return frozenset(path for path in (*self.diff.files, *self.diff.changed) if path.endswith(".py"))

    @cached_property
    def _plain_code(self) -> frozenset[str]:
        return frozenset(filter(self._is_plain_code, self._python))

    def _is_plain_code(self, path: str) -> bool:
        return (
            path in self.modules
            or path.rpartition("/")[2] in ("conftest.py", *START_UP)
            or self._in_test_folder(path)
            # A plugin inside the source may be the product itself.
            or (path in self.layout.plugins and not self.in_source(path))
        )

    def _is_test_module(self, path: str) -> bool:
        name = path.rpartition("/")[2]
        collected = path in self.layout.test_files
        if not collected and not within(path, self.layout.cwd):
            return False
        named = self._named.match(os.path.normcase(f"/{path}"))
        if named and not self.in_source(path):
            return True
        # Inside the source, a collected module may hold only doctests, and `test_client.py` may be the product's.
        if not (named or collected):
            return False
        return bool(named and collected and name.startswith("test_")) or bool(_DEFINES_TESTS.search(self._text([path])))

    @cached_property
    def _named(self) -> re.Pattern[str]:
        return re.compile("|".join(translate(os.path.normcase(f"*/{glob}")) for glob in self.layout.patterns) or "$^")

    @cached_property
    def _test_homes(self) -> frozenset[str]:
        return frozenset(str(PurePosixPath(path).parent) for path in self.modules) | self._test_folders

    @cached_property
    def _test_folders(self) -> frozenset[str]:
        """Folders that are named for tests and hold some. `numpy/testing/tests` does not make `numpy/testing` one."""
        found = set()
        for home in map(PurePosixPath, {path.rpartition("/")[0] for path in self.modules}):
            for folder in (home, *home.parents):
                if _TEST_FOLDER.fullmatch(folder.name):
                    found.add(str(folder))
                    if self.in_source(str(folder)):
                        break
        return frozenset(
            folder
            for folder in found
            if folder.rpartition("/")[2] in _SURE_TEST_FOLDERS
            or not any(within(source, folder) for source in self.layout.source)
        )

    def _in_test_folder(self, path: str) -> bool:
        return not self._test_folders.isdisjoint(folders_of(path))

    def _is_helper(self, path: str) -> bool:
        """A module outside the test folders that only tests use, and that has no tests of its own."""
        file = PurePosixPath(path)
        if not (_HELPER.search(path) or path in self.layout.plugins):
            return False
        name = file.parent.name if file.stem == "__init__" else file.stem
        if any(PurePosixPath(module).stem in (f"test_{name}", f"{name}_test") for module in self.modules):
            return False
        if self.in_source(path) and not (_HELPER.search(path) and _CHECKS.search(self._text([path]))):
            return False
        used = path in self.layout.plugins or name in self.imported
        return used and name not in imported_words(self._product_text)

    def _is_golden(self, file: PurePosixPath) -> bool:
        folders = file.parent.parts
        if "__snapshots__" in folders or _GOLDEN_FILE.fullmatch(file.name):
            return file.suffix != ".snap" or _quotes(self._tests_text, file.name) or b"snapshot" in self._tests_text
        if golden := [folder for folder in folders if _GOLDEN_FOLDER.fullmatch(folder)]:
            if not within(str(file), self.layout.cwd) and not _quotes(self._tests_text, *golden):
                return False
            return not _quotes(self._product_text, file.name, *golden)
        if file.suffix in _PROGRAMS or self._text([str(file)]).startswith(b"#!"):
            return False
        stems = {PurePosixPath(module).stem for module in self.modules}
        if not (_quotes(self._tests_text, file.name) or stems.intersection((file.stem, *folders))):
            return False
        names = [file.name, file.stem]
        if self.in_source(str(file)):
            if not any(str(folder) in self._test_homes for folder in file.parents[:2]):
                return False
            names.append(f"*{file.suffix}")
        if folders and f"{file.parent}/__init__.py" not in self._python:
            names.append(folders[-1])
        return not _quotes(self._product_text, *names)

    @cached_property
    def _tests_text(self) -> bytes:
        return self._text(self._plain_code)

    @cached_property
    def _product_text(self) -> bytes:
        rest = self._python - self._plain_code
        return self._text(path for path in rest if not is_test_path(path) and not _HELPER.search(path))

    def _text(self, paths: Iterable[str]) -> bytes:
        return b"\n".join(
            (side(path) or b"").removeprefix(b"\xef\xbb\xbf")
            for path in paths
            for side in ((self.diff.old, self.diff.new) if path in self.diff.changed else (self.diff.new,))
        ).lstrip()


def imported_words(code: bytes) -> frozenset[str]:
    """Every word in an import or in `pytest_plugins`."""
    return frozenset(re.findall(r"\w+", b" ".join(_IMPORTS.findall(code)).decode(errors="replace")))


def _quotes(code: bytes, *names: str) -> bool:
    """Whether one of the names stands in a string, alone or as a step of a path."""
    choices = b"|".join(re.escape(name.encode(errors="replace")) for name in names)
    return bool(re.search(rb"""["'/](?:%b)["'/]""" % choices, code))
