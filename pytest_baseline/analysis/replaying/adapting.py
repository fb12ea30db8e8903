"""Rewrites test code of one revision so that it can run on the product of another."""

from __future__ import annotations

import ast
import re
from itertools import pairwise

from ..functions import Function
from ..syntax import descendants, dotted, is_prose, parse
from .renames import Renames
from .units import one_name_each

RUNTIME = "_baseline_renamed"  # the name under which probe/renamed.py is importable in a scratch tree

_CALL = f"__import__({RUNTIME!r})"
_CONDITIONAL = re.compile(r"(.*\.)?(skipif|skipIf|xfail)")
_TAKES_A_NAME = re.compile(r"(.*\.)?((get|set|del|has)attr|patch\.object|spy)")
_TAKES_A_PATH = re.compile(r"(.*\.)?(patch(\.\w+)?|(set|del)attr|import_module|importorskip)")


def renamed(source: bytes, renames: Renames) -> bytes:
    """`source`, looking up each renamed thing when it runs. It is left as it is if it names none."""
    if renames == Renames() or parse(source) is None:
        return source
    tree = ast.parse(source)
    renamer = _Renamer(renames, tree)
    renamer.visit(tree)
    return ast.unparse(ast.fix_missing_locations(tree)).encode() if renamer.touched else source


def renamed_examples(text: str, renames: Renames) -> str:
    """Doctest examples are text, so their code lines are renamed word by word."""
    words = {old: new[0] for old, new in (renames.keywords | renames.members).items()} | renames.modules
    if not words:
        return text
    word = re.compile(rf"(?<![\w'\"])({'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})\b")
    code = re.compile(r"^[ \t]*(>>>|\.\.\.) .*", re.M)
    return code.sub(lambda line: word.sub(lambda found: words[found[0]], line[0]), text)


def lenient(source: bytes) -> bytes:
    """`source`, importing even where names are gone. Tests that use those fail or vanish, and the others run."""
    if parse(source) is None:
        return source
    tree = ast.parse(source)
    _guard(tree)
    return ast.unparse(ast.fix_missing_locations(tree)).encode()


def _guard(scope: ast.Module | ast.ClassDef) -> None:
    body: list[ast.stmt] = []
    for node in (single for statement in scope.body for single in one_name_each(statement)):
        if isinstance(node, ast.ClassDef):
            _guard(node)
        for mark in getattr(node, "decorator_list", ()):
            match mark:
                case ast.Call(callee, [condition, *_]) if _CONDITIONAL.fullmatch(dotted(callee)):
                    mark.args[0] = _runtime("holds", ast.parse(f"lambda: ({ast.unparse(condition)})", mode="eval").body)
        if is_prose(node) or getattr(node, "module", "") == "__future__":
            body.append(node)
        else:
            body.append(ast.Try([node], [ast.ExceptHandler(ast.Name("Exception"), None, [ast.Pass()])], [], []))
    scope.body = body


def _runtime(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.parse(f"{_CALL}.{function}", mode="eval").body, list(arguments), [])


class _Renamer(ast.NodeTransformer):
    def __init__(self, renames: Renames, tree: ast.Module) -> None:
        self.renames, self.touched = renames, False
        self.module_names = {name.rpartition(".")[2] for name in renames.modules}
        self.names = {*renames.homes, *renames.members, *self.module_names}
        self.spells_a_name = any(self._may_name(node) for node in descendants(tree) if isinstance(node, ast.Constant))

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        lines = []
        for alias in node.names:
            top = alias.name.partition(".")[0]
            if alias.name not in self.renames.modules:
                lines.append(f"import {ast.unparse(alias)}")
                continue
            self.touched = True
            lines.append(f"{alias.asname or top} = {_CALL}.module({alias.name!r})")
            if not alias.asname:
                lines.append(f"{top} = {_CALL}.module({top!r})")
        return ast.parse("\n".join(lines)).body

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        source = "." * node.level + (node.module or "")
        moved = source.rpartition(".")[2] in self.module_names or (node.level and self.module_names)
        lines = []
        for alias in node.names:
            if alias.name == "*" and self.names:
                lines.append(f"globals().update({_CALL}.everything({source!r}, __package__))")
            elif moved or alias.name in self.names:
                lines.append(
                    f"{alias.asname or alias.name} = {_CALL}.imported({source!r}, __package__, {alias.name!r})"
                )
            else:
                lines.append(f"from {source} import {ast.unparse(alias)}")
        self.touched |= any(_CALL in line for line in lines)
        return ast.parse("\n".join(lines)).body

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr in self.names and not node.attr.startswith("__"):
            self.touched = True
            node.value = _runtime("View", node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        called = dotted(node.func)
        self.generic_visit(node)
        if _TAKES_A_PATH.fullmatch(called) and node.args and self._may_name(node.args[0]):
            self.touched = True
            node.args[0] = _runtime("dotted", node.args[0])
        if _TAKES_A_NAME.fullmatch(called) and len(node.args) > 1 and self._may_name(node.args[1]):
            # With two arguments, `monkeypatch.setattr` takes a path and a value.
            by_path = called.endswith("setattr") and len(node.args) == 2 and not node.keywords
            if not by_path:
                self.touched = True
                node.args[:2] = [ast.Starred(_runtime("target", *node.args[:2]))]
        if any(keyword.arg in self.renames.keywords for keyword in node.keywords):
            self.touched = True
            node.func = _runtime("accepting", node.func)
        return node

    def visit_List(self, node: ast.List | ast.Tuple) -> ast.AST:
        """A command line such as `[sys.executable, "-m", "shop"]`."""
        self.generic_visit(node)
        for pair in pairwise(node.elts):
            match pair:
                case ast.Constant("-m"), ast.Constant(str(name)) as module if name in self.renames.modules:
                    self.touched = True
                    module.value = self.renames.modules[name]
        return node

    visit_Tuple = visit_List

    def _may_name(self, node: ast.expr) -> bool:
        """Whether this is, or may evaluate to, a string that holds a renamed name."""
        if isinstance(node, ast.Constant):
            return bool(self.names.intersection(str(node.value).split(".")))
        return self.spells_a_name and not isinstance(node, ast.Starred)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """The product calls the methods of a fake, or of a subclass, by their new names."""
        self.generic_visit(node)
        methods = [each.name for each in node.body if isinstance(each, Function)]
        for name in methods:
            for successor in self.renames.members.get(name, ()):
                if successor not in methods:
                    self.touched = True
                    node.body += ast.parse(f"{successor} = {name}").body
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        """A pattern cannot hold a call."""
        pattern, node.pattern = node.pattern, ast.MatchAs()
        self.generic_visit(node)
        node.pattern = pattern
        return node
