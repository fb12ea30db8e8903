"""What a Python project's own files say about pytest and coverage.py."""

from __future__ import annotations

import re
from pathlib import Path

from ..reading import Table, ini, table, toml


def pytest_settings(folder: Path) -> Table | None:
    """The settings in the first file that pytest would accept in `folder`; None where there is no such file."""
    for name in ("pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini"):
        if (folder / name).is_file():
            return table((toml if name.endswith(".toml") else ini)(folder / name), "pytest")
    if tool := table(toml(folder / "pyproject.toml"), "tool", "pytest"):
        return table(tool, "ini_options") or tool
    for name, section in (("tox.ini", "pytest"), ("setup.cfg", "tool:pytest")):
        if section in (sections := ini(folder / name)):
            return table(sections, section)
    return None


def words(settings: Table | None, key: str) -> list[str]:
    """A setting that is a list in TOML and a string in INI."""
    value = (settings or {}).get(key) or []
    return [word.strip("'\"") for word in (map(str, value) if isinstance(value, list) else str(value).split())]


def names_source(folder: Path, pytest: Table | None) -> bool:
    """Whether the project already tells coverage.py what to measure."""
    options = " ".join(words(pytest, "addopts"))
    if re.search(r"--cov(=| (?!-))\S", options):
        return True
    named = re.search(r"--cov-config[= ](\S+)", options)
    for name in [named[1]] if named else [".coveragerc", ".coveragerc.toml", "setup.cfg", "tox.ini", "pyproject.toml"]:
        if sections := _coverage_sections(folder / name, shared=not named and not name.startswith(".coveragerc")):
            return any(table(sections, "run").get(key) for key in ("source", "source_pkgs", "source_dirs", "include"))
    return False


def _coverage_sections(file: Path, shared: bool) -> Table:
    """In a file that it shares with other tools, coverage.py reads only the sections that bear its name."""
    if file.suffix == ".toml":
        data = toml(file)
        return table(data, "tool", "coverage") or ({} if shared else data)
    sections = ini(file).items()
    return {name.removeprefix("coverage:"): keys for name, keys in sections if not shared or "coverage:" in name}
