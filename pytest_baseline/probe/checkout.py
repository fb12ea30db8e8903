"""Compares the code that the tests imported with the code in the tree."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping

_GENERATED_AT_INSTALL = ("_version.py", "version.py", "__version__.py")


def copies(packages: Mapping[str, str], modules: Mapping[str, str]) -> dict[str, str]:
    """Each package or module that was imported from outside the tree, with the tree's own, by real path."""
    found: dict[str, str] = {}
    for name in sorted(modules, key=len):
        top, *steps = name.split(".")
        imported = os.path.realpath(modules[name])
        if (
            top not in packages
            or not imported.endswith(".py")
            or inside(imported, found)
            or _is_alias(name, modules[name])
        ):
            continue
        own = os.path.realpath(os.path.join(packages[top], *steps))
        if os.path.basename(imported) == "__init__.py":
            imported = os.path.dirname(imported)
        elif steps:
            own += ".py"
        if imported != own and os.path.exists(own):
            found[imported] = own
    return found


def _is_alias(name: str, file: str) -> bool:
    """A shim may put another module in its own place in `sys.modules`, or borrow that module's `__file__`."""
    stem = file.removesuffix(".py").removesuffix(os.sep + "__init__")
    return not (os.sep + stem).endswith(os.sep + name.replace(".", os.sep))


def inside(path: str, folders: Mapping[str, str]) -> str | None:
    """The tree's counterpart of a file in one of the copies."""
    for copy, own in folders.items():
        if path == copy or path.startswith(copy + os.sep):
            return own + path[len(copy) :]
    return None


def differences(copy: str, own: str, modules: Mapping[str, str]) -> Iterator[str]:
    """The tree's files that the copy has in another version, or still has though they are gone."""
    files = [os.path.join(folder, name) for folder, _, names in os.walk(copy) for name in names] or [copy]
    imported = set(map(os.path.realpath, modules.values()))
    for file in sorted(files):
        counterpart = own + file[len(copy) :]
        if "__pycache__" in file or os.path.basename(file) in _GENERATED_AT_INSTALL:
            continue
        if not os.path.exists(file):  # on a remote worker's machine
            continue
        if os.path.isfile(counterpart):
            if not file.endswith((".so", ".pyd")) and _content(file) != _content(counterpart):
                yield counterpart
        elif file in imported and file.endswith(".py"):
            yield counterpart


def _content(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read().replace(b"\r\n", b"\n")
