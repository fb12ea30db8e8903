"""Paths as the adapters exchange them: relative to the root, with forward slashes."""

from __future__ import annotations

import os
from pathlib import Path


def under(path: str, folder: str) -> bool:
    folder = folder.strip("/")
    return folder in ("", ".") or path.startswith(folder + "/")


def is_file(file: Path) -> bool:
    return file.is_symlink() or file.is_file()


def on_disk(file: Path) -> bytes:
    """What source control would store: for a symbolic link, its target."""
    return os.fsencode(os.readlink(file)) if file.is_symlink() else file.read_bytes()
