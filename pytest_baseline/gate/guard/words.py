"""Expands a word as the shell would, as far as that is known without running anything."""

from __future__ import annotations

import os
import re

from .position import UNKNOWN
from .stakes import Concern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from .shell import Shell

_MOST_WORDS = 10_000
# While a word is expanded, its quoted special characters are swapped for private ones.
_SPECIAL = " \t\n*?[{},~"
_QUOTE = {ord(character): 0xE001 + index for index, character in enumerate(_SPECIAL)}
_UNQUOTE = {private: character for character, private in _QUOTE.items()}


def text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def value(node: Node, shell: Shell) -> str:
    """As in an assignment: one string."""
    return os.path.expanduser(_marked(node, shell)).translate(_UNQUOTE)


def expand(node: Node, shell: Shell) -> list[str]:
    marked = _marked(node, shell)
    words = []
    for word in (word for field in marked.split() for word in _braces(field)):
        word = os.path.expanduser(word)
        matches = _matches(word, shell.stakes.folder)
        if os.path.basename(word) == "*":
            shell.stakes.swept.update(map(shell.stakes.path, matches))
        words += matches or [word.translate(_UNQUOTE)]
    return words or [""] * (node.type in ("string", "raw_string"))


def _marked(node: Node, shell: Shell) -> str:
    source = text(node)
    match node.type:
        case "raw_string":
            return source[1:-1].translate(_QUOTE)
        case "ansi_c_string":
            return source[2:-1].replace("\\n", "\n").translate(_QUOTE)
        case "string":
            return interpolated(node, shell)[1:-1].translate(_QUOTE)
        case "concatenation" | "command_name":
            return "".join(_marked(child, shell) for child in node.children)
        case "simple_expansion":
            return shell.variable(source.strip()[1:])
        case "expansion":
            inner = [_marked(child, shell) for child in node.named_children]
            name, _, default = source.strip()[2:-1].partition(":?")[0].partition(":-")
            known = shell.variable(name)
            return inner[-1] if default and known in ("", UNKNOWN) else known
        case "command_substitution":
            return shell.apart(node).strip()
        case "word" | "number" | "variable_name":
            return re.sub(r"\\(.)", lambda found: found[1].translate(_QUOTE), source) if "\\" in source else source
    if not node.is_named:
        return source
    shell.apart(node)
    return UNKNOWN


def interpolated(node: Node, shell: Shell) -> str:
    """The text of a double-quoted string or a here-document, with its expansions filled in."""
    source, start, parts = node.text or b"", 0, []
    for child in node.named_children:
        if not child.type.endswith("_content"):
            # The parser counts blanks before an expansion as part of it.
            begin = child.end_byte - node.start_byte - len((child.text or b"").lstrip())
            parts += [_unescaped(source[start:begin]), _marked(child, shell).translate(_UNQUOTE)]
            start = child.end_byte - node.start_byte
    return "".join([*parts, _unescaped(source[start:])])


def _unescaped(source: bytes) -> str:
    plain = source.decode(errors="replace")
    return re.sub(r'\\(["$`\\])', r"\1", plain) if "\\" in plain else plain


def _braces(word: str) -> list[str]:
    found = "{" in word and re.search(r"\{([^{}]*,[^{}]*)\}", word)
    if not found:
        return [word]
    words: list[str] = []
    for choice in found[1].split(","):
        words += _braces(word[: found.start()] + choice + word[found.end() :])
        if len(words) > _MOST_WORDS:
            raise Concern("run a command that is too long to check")
    return words


def _matches(word: str, folder: str) -> list[str]:
    if not any(wildcard in word for wildcard in "*?["):
        return []
    import glob

    pattern = "".join(glob.escape(chr(_UNQUOTE[ord(c)])) if ord(c) in _UNQUOTE else c for c in word)
    return sorted(glob.glob(pattern, root_dir=folder))
