"""Source as far as it can be read without a parser."""

from __future__ import annotations

import re

# An escaped quote opens no string, or each one on a line would search to its end.
_STRING = r"""(?<!\\)(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')|`[^`]*+`"""
_C_COMMENTS = re.compile(rf"({_STRING})|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)")
_HASH_COMMENTS = re.compile(rf"({_STRING})|#[^\n]*")
_HASH_LANGUAGES = (".py", ".pyx", ".rb", ".sh", ".pl", ".r", ".ex", ".exs", ".jl")
_LAYOUT = re.compile(rf"({_STRING})|[\s,;]+")
# An f-string may be all code, so it counts by its length.
_PYTHON_TOKEN = re.compile(
    rb"""#[^\r\n]*|(?P<code>(?i:[ft]r?|r[ft]))?(?P<quote>"{3}|'{3}|["']).*?(?:(?<!\\)(?:\\\\)*(?P=quote)|\Z)"""
    rb"|[\w\x80-\xff]+|\S|[\r\n]\s*",
    re.DOTALL,
)


def has_more_tokens(python: bytes, most: int) -> bool:
    """Names, numbers, operators, strings, comments and line ends, near enough. `tokenize` is far slower."""
    count = 0
    for token in _PYTHON_TOKEN.finditer(python) if len(python) > most else ():
        if (count := count + (len(token[0]) // 2 if token["code"] else 1)) > most:
            return True
    return False


def source_lines(source: bytes) -> list[str]:
    return [line.decode("utf-8-sig", errors="replace") for line in source.splitlines()]


def code_lines(path: str, source: bytes) -> list[str]:
    """Every line, in its place, less its comments."""
    comments = _HASH_COMMENTS if path.lower().endswith(_HASH_LANGUAGES) else _C_COMMENTS
    return comments.sub(lambda found: found[1] or "\n" * found[0].count("\n"), "\n".join(source_lines(source))).split(
        "\n"
    )


def squeezed(line: str) -> str:
    """A line less all that a formatter may change."""
    return _LAYOUT.sub(lambda found: f'"{found[1][1:-1]}"' if found[1] else "", line)
