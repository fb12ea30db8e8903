"""Finds the folders that sit at the top of the repository and ship inside the wheel."""

from __future__ import annotations

from pathlib import Path


def packaged(folder: str) -> Path:
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder
