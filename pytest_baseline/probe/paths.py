"""Where a code object's file is."""

from __future__ import annotations

import os
from collections.abc import Callable


def present_path(filename: str, module_file: object, sep: str = os.sep) -> str:
    """Cached bytecode remembers the folder that it was compiled in; its module knows where it is now."""
    same = isinstance(module_file, str) and module_file.rpartition(sep)[2] == filename.rpartition(sep)[2]
    return str(module_file) if same else filename


def real_paths() -> Callable[[str], str]:
    """A `realpath` that resolves each absolute folder once. What it needs is bound now, since tests patch `os`."""
    resolve, is_link, is_absolute, sep = os.path.realpath, os.path.islink, os.path.isabs, os.sep
    folders: dict[str, str] = {}

    def real_path(path: str) -> str:
        folder, _, name = path.rpartition(sep)
        if not is_absolute(folder) or is_link(path):
            return resolve(path)
        if folder not in folders:
            folders[folder] = resolve(folder)
        return folders[folder] + sep + name

    return real_path
