"""The names under which the source is imported, and the folders that it is imported from."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping

_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")


def import_roots(path: str) -> list[str]:
    """The folders on sys.path through which a source folder or file may be imported, innermost first.

    Files cannot tell whether `acme` in `acme/billing` is on the path or is a namespace package.
    """
    steps = path.split("/")
    for depth in range(len(steps), 0, -1):
        folder = "/".join(steps[:depth])
        if steps[depth - 1] in ("src", "lib", ".") and not _is_package(folder):
            return [folder]
    folder = os.path.dirname(path)
    while folder and _is_package(folder):
        folder = os.path.dirname(folder)
    roots = [folder or "."]
    while os.path.basename(folder).isidentifier() and not any(os.path.exists(f"{folder}/{m}") for m in _MANIFESTS):
        folder = os.path.dirname(folder)
        roots.append(folder or ".")
    return [root for root in roots if _name(path, root).partition(".")[0] not in sys.stdlib_module_names] or roots


def import_root(path: str, modules: Mapping[str, str]) -> str:
    """The one that the tests used. `modules` are the files that they imported, by name."""
    roots, own = import_roots(path), os.path.realpath(path) + os.sep
    files = {root: file for root in roots for name, file in modules.items() if _holds(_name(path, root), name)}
    here = [root for root, file in files.items() if (os.path.realpath(file) + os.sep).startswith(own)]
    # Among imports from elsewhere, the longest name is the least likely to be another distribution's.
    return [*here, *reversed(files), *roots][0]


def packages(paths: Iterable[str], modules: Mapping[str, str] | None = None) -> dict[str, str]:
    """The top-level importable names that the source holds, each with its path; before a run, all possible ones."""
    found = {}
    for path in paths:
        for root in import_roots(path) if modules is None else [import_root(path, modules)]:
            if root == path:
                names = [name for name in os.listdir(root) if name.endswith(".py") or _is_package(f"{root}/{name}")]
            else:
                names = [os.path.relpath(path, root).split(os.sep)[0]]
            found.update({name.removesuffix(".py"): os.path.join(root, name) for name in names})
    # These name something else in every installed distribution that ships one by mistake.
    return {name: path for name, path in found.items() if name not in ("tests", "test", "conftest", "setup")}


def _name(path: str, root: str) -> str:
    return os.path.relpath(path, root).removesuffix(".py").replace(os.sep, ".")


def _holds(package: str, module: str) -> bool:
    return f"{module}.".startswith(f"{package}.")


def _is_package(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, "__init__.py"))
