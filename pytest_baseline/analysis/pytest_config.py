"""pytest's configuration, also where it shares a file with other tools."""

from __future__ import annotations

import posixpath
import re
import tomllib

OWN_FILES = ("pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml")
_HEADERS = {"pyproject.toml": r"tool\.pytest(\..*)?", "setup.cfg": "tool:pytest", "tox.ini": "pytest"}


def is_config(path: str) -> bool:
    return posixpath.basename(path) in (*OWN_FILES, *_HEADERS)


def settings(path: str, content: bytes | None) -> str:
    """What the file tells pytest, without comments and layout."""
    name, text = posixpath.basename(path), _text(content)
    if name.endswith(".toml"):
        try:
            table = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return text
        found = (table if name in OWN_FILES else table.get("tool", {})).get("pytest", {})
        return repr(sorted(found.get("ini_options", found).items())) if found else ""
    lines = (text if name in OWN_FILES else _split(name, text)[0]).splitlines()
    return " ".join(
        word for line in lines if not line.lstrip().startswith(("#", ";")) for word in line.replace("=", " = ").split()
    )


def with_settings(path: str, base: bytes | None, donor: bytes | None) -> bytes | None:
    """`base` with pytest's section taken from `donor`, so that a version or a dependency stays as it is."""
    name = posixpath.basename(path)
    if base is None or name in OWN_FILES:
        return donor
    spliced = f"{_split(name, _text(base))[1]}\n{_split(name, _text(donor))[0]}".encode()
    # TOML can also spell the section with dotted keys, which cannot be cut out by lines.
    return spliced if settings(path, spliced) == settings(path, donor) else donor


def _text(content: bytes | None) -> str:
    return (content or b"").decode("utf-8-sig", "replace")


def _split(name: str, text: str) -> tuple[str, str]:
    """The lines of pytest's section, and all others."""
    ours: list[str] = []
    others: list[str] = []
    inside = False
    for line in text.splitlines():
        if header := re.fullmatch(r"\[+\s*([^\]]*?)\s*\]+\s*([#;].*)?", line):
            inside = bool(re.fullmatch(_HEADERS[name], header[1]))
        (ours if inside else others).append(line + "\n")
    return "".join(ours), "".join(others)
