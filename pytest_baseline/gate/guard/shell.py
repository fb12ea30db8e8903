"""Follows a command line through the shell's syntax. Every branch counts as taken."""

from __future__ import annotations

import os
import re

from . import own, programs
from .grammar import PARSER
from .position import UNKNOWN
from .stakes import Concern, Stakes
from .words import expand, interpolated, text, value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

_MOST_STEPS = 50_000
_TEMPORARY = {"TMPDIR": "/tmp"}


class Shell:
    """Methods return what the command would print, where that may feed another one."""

    def __init__(self, stakes: Stakes) -> None:
        self.stakes = stakes
        self.variables: dict[str, str] = {}
        self._steps = 0
        self._has_begun = False

    def read(self, script: str, stdin: str = UNKNOWN) -> str:
        source = script.replace("\0", "").replace("\r\n", "\n").encode(errors="replace")
        program = PARSER.parse(source).root_node
        if program.has_error:  # the grammar loses what follows `<<END;` on a line
            for line in script.splitlines():
                if (bare := re.sub(r"<<-? *[\w'\"]+ *;", ";", line)) != line:
                    self.read(bare)
        return self.apart(program, stdin)

    def variable(self, name: str) -> str:
        if name == "PWD":
            return self.stakes.folder
        return self.variables.get(name, os.environ.get(name, _TEMPORARY.get(name, UNKNOWN)))

    def apart(self, node: Node, stdin: str = UNKNOWN) -> str:
        """In a subshell, whose `cd` and assignments end with it."""
        folder, variables = self.stakes.folder, dict(self.variables)
        printed = "".join([self._follow(child, stdin, []) for child in node.named_children])
        self.stakes.folder, self.variables = folder, variables
        return printed

    def _follow(self, node: Node, stdin: str, redirects: list[Node]) -> str:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Concern("run a command that is too long to check")
        children = node.named_children
        if node.type == "redirected_statement" and (body := node.child_by_field_name("body")):
            return self._follow(body, stdin, [child for child in children if child != body] + redirects)
        if node.type in ("list", "pipeline") and children:
            # The parser hangs the last command's redirections on the whole.
            printed = ""
            for child in children:
                latest = self._follow(child, stdin, redirects if child == children[-1] else [])
                stdin, printed = (latest, latest) if node.type == "pipeline" else (stdin, printed + latest)
            return printed
        redirects = [child for child in children if child.type.endswith("_redirect")] + redirects
        children = [child for child in children if not child.type.endswith("_redirect")]
        words: list[str] = []
        later: list[Node] = []
        for redirect in redirects:
            stdin = self._redirect(redirect, stdin, words, later)
        printed = self._statement(node, children, words, stdin)
        for rest in later:
            printed = self._follow(rest, printed, [])
        return printed

    def _statement(self, node: Node, children: list[Node], more_words: list[str], stdin: str) -> str:
        match node.type:
            case "command":
                words = []
                for child in children:
                    if child.type == "variable_assignment":
                        self._follow(child, stdin, [])
                    else:
                        words += expand(child, self)
                first, self._has_begun = not self._has_begun, True
                printed = programs.follow(words + more_words, self, stdin)
                alone = first and words[:1] == ["cd"] and node.parent and node.parent.type != "list"
                if alone and not os.path.isdir(self.stakes.folder):  # it fails, and the rest runs where it is
                    self.stakes.enter("-")
                return printed
            case "variable_assignment":
                name = text(children[0])
                self.variables[name] = value(children[1], self) if children[1:] else ""
                if name == "PYTEST_ADDOPTS":
                    own.pytest(self.variables[name].split())
                return ""
            case "for_statement":
                items = [word for child in node.children_by_field_name("value") for word in expand(child, self)]
                return self._loop(text(children[0]), items or [UNKNOWN], children[-1])
            case "while_statement" if "read" in (condition := text(children[0]).split()):
                return self._loop(condition[-1], stdin.splitlines(), children[-1])
            case "subshell" | "command_substitution" | "process_substitution":
                return self.apart(node, stdin)
        return "".join([self._follow(child, stdin, []) for child in children])

    def _loop(self, name: str, items: list[str], body: Node) -> str:
        for item in items:
            self.variables[name] = item
            self._follow(body, UNKNOWN, [])
        return UNKNOWN

    def _redirect(self, node: Node, stdin: str, words: list[str], later: list[Node]) -> str:
        """The new stdin. The parser also puts here the `words` and the commands that come `later` on the line."""
        children = node.named_children
        if node.type == "herestring_redirect":
            return value(children[-1], self)
        if node.type == "file_redirect":
            names = [word for child in node.children_by_field_name("destination") for word in expand(child, self)]
            words += names[1:]
            if names and any(">" in child.type for child in node.children):
                self.stakes.change(names[0])
                return stdin
            return programs.content(names[0], self.stakes) if names else stdin
        arguments = node.children_by_field_name("argument")
        for child in children:
            if child.type == "heredoc_body":
                stdin = interpolated(child, self) if child.named_child_count else text(child)
            elif child.type.endswith("_redirect"):
                stdin = self._redirect(child, stdin, words, later)
            elif child in arguments:
                words += expand(child, self)
            elif not child.type.startswith("heredoc_"):
                later.append(child)
        return stdin
