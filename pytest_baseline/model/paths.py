"""Paths within the tree: relative to the root, with forward slashes."""

from __future__ import annotations


def folders_of(*paths: str) -> set[str]:
    """Every folder above these paths. The root is the empty string."""
    folders = {""}
    for path in paths:
        while (path := path.rpartition("/")[0]) not in folders:
            folders.add(path)
    return folders
