"""Which folders hold a project's own work. Folders are relative to the root, which is "."."""

from __future__ import annotations

import posixpath
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase

VENDORED = frozenset(
    {"vendor", "vendored", "_vendor", "third_party", "third-party", "thirdparty", "3rdparty", "extern", "external"}
    | {"node_modules", "bower_components", "site-packages", "venv"}
)
ILLUSTRATIVE = frozenset(
    {"doc", "docs", "docs_src", "documentation", "example", "examples", "sample", "samples", "demo", "demos"}
    | {"fixture", "fixtures", "__fixtures__", "testdata", "test_data", "test-data", "test-fixtures", "templates"}
    | {"bench", "benches", "benchmark", "benchmarks", "asv_bench", "fuzz"}
)
GENERATED = frozenset({"build", "_build", "dist", "target"})
ASIDE = VENDORED | ILLUSTRATIVE | GENERATED
TEST_FOLDERS = frozenset({"test", "tests", "__tests__"})


def is_aside(name: str) -> bool:
    """Whether a folder of this name holds something other than the product and its tests."""
    return name.lower() in ASIDE or name.startswith(".") or "{{" in name


def folder_of(path: str) -> str:
    return posixpath.dirname(path) or "."


def join(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path))


def within(paths: Iterable[str], folder: str) -> list[str]:
    """The paths below `folder`, relative to it."""
    prefix = "" if folder == "." else folder + "/"
    return [path[len(prefix) :] for path in paths if path.startswith(prefix) and path != "."]


def upward(folder: str) -> list[str]:
    """`folder`, then each of its parents, up to the root."""
    return [folder] if folder == "." else [folder, *upward(folder_of(folder))]


def owner(path: str, folders: Collection[str]) -> str | None:
    """The nearest of `folders` above `path`."""
    return next((folder for folder in upward(folder_of(path)) if folder in folders), None)


def manifests(files: Iterable[str], *patterns: str) -> list[str]:
    """The project's own files whose names match."""
    found = []
    for path in files:
        *folders, name = path.split("/")
        if any(fnmatchcase(name, pattern) for pattern in patterns) and not any(map(is_aside, folders)):
            found.append(path)
    return found


def projects(files: Iterable[str], *patterns: str) -> list[str]:
    """The folders that hold such a manifest, parents first. One inside another's tests is a fixture."""
    folders = {folder_of(path) for path in manifests(files, *patterns)}
    fixtures = {
        folder
        for folder in folders
        if any(above.rpartition("/")[2] in TEST_FOLDERS and owner(above, folders) for above in upward(folder)[1:])
    }
    return sorted(folders - fixtures, key=lambda folder: (folder != ".", folder.split("/")))


def outermost(folders: Collection[str]) -> list[str]:
    return [folder for folder in folders if folder == "." or not owner(folder, folders)]
