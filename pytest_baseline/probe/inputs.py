"""Notes what a run depended on besides the tree's files, so that a cached verdict ends when that changes."""

from __future__ import annotations

import os
import sys
from typing import Any

# Copying the whole environment for a child is no sign that any one variable matters.
_BULK_READERS = ("copy", "__iter__", "_execute_child")


class Inputs:
    def __init__(self) -> None:
        self._variables: set[str] = set()
        variables, encode, caller = self._variables, os.environ.encodekey, sys._getframe
        standard = os.path.dirname(os.__file__)

        def is_standard(file: str) -> bool:
            return file.startswith(("<", standard)) and "-packages" not in file

        def noting(name: str) -> Any:
            key = encode(name)
            if name not in variables:
                access = caller(1)
                if access.f_code.co_name == "__getitem__" and getattr(access.f_back, "f_code", None):
                    reader = access.f_back.f_code.co_name  # type: ignore[union-attr]
                    if reader not in _BULK_READERS:
                        variables.add(name)
                    elif reader == "__iter__" and not is_standard(caller(3).f_code.co_filename):
                        variables.add("*")  # it looks for a prefix, perhaps of a variable that is not set yet
            return key

        os.environ.encodekey = noting

    def read(self, config: Any) -> dict[str, list[str]]:
        """Variable names, plugin files, and the paths whose change means other code: packages and modules."""
        installed = [path for path in sys.path if isinstance(path, str) and path.endswith("-packages")]
        libraries = (*installed, os.path.dirname(os.__file__), os.path.dirname(__file__))

        def own(files: Any) -> list[str]:
            return sorted({file for file in files if file and not file.startswith(libraries)})

        return {
            "variables": sorted(self._variables),
            "paths": [sys.executable, *installed, *own(map(_file, list(sys.modules.values())))],
            "plugins": own(map(_file, config.pluginmanager.get_plugins())) if config else [],
        }

    @staticmethod
    def modules(packages: frozenset[str]) -> dict[str, str]:
        """Where each of the project's modules was imported from."""
        modules = list(sys.modules.items())
        return {
            name: file for name, module in modules if name.partition(".")[0] in packages and (file := _file(module))
        }


def _file(module: object) -> str | None:
    # Through the namespace itself, since any attribute access makes a lazy module load.
    if not issubclass(type(module), type(sys)):
        return None
    file = object.__getattribute__(module, "__dict__").get("__file__")
    return file if isinstance(file, str) else None
