"""What Maven and Gradle builds have in common."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

TEST_SOURCE = re.compile(r"(?:(.*?)/)?src/test/.*\.(java|kt|groovy|scala)")


def launcher(folder: Path, wrapper: str, program: str) -> str | None:
    """The project's wrapper script, which pins the version; else the installed program."""
    if (folder / wrapper).is_file():
        return f"./{wrapper}" if os.access(folder / wrapper, os.X_OK) else f"sh {wrapper}"
    return program if shutil.which(program) else None


def tested_modules(paths: Iterable[str]) -> list[str]:
    return sorted({found[1] or "." for path in paths if (found := TEST_SOURCE.fullmatch(path))})


def in_modules(modules: Iterable[str], path: str) -> tuple[str, ...]:
    """Globs for `path` in every module: one for each depth, so that a module added later is read too."""
    return tuple(sorted({path if module == "." else "*/" * (module.count("/") + 1) + path for module in modules}))
