"""Ways in which code passes a test without doing the work, and without asking whether it is under test."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence

from ..functions import Function
from ..sides import is_test_path
from ..syntax import clauses, descendants, dotted, fingerprint, header, parse

_SUSPECT = re.compile(rb"__eq__|ANY|test|golden|snap")
_RUNNER = re.compile(r"(_?pytest|unittest)(\..*)?")


def tricks(source: bytes, files: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """Each one in a product file, as its line, its kind and a fingerprint."""
    tree = parse(source) if _SUSPECT.search(source) else None
    imported: dict[str, str] = {}
    for _, clause in clauses(tree) if tree else ():
        bare = header(clause)
        match clause:
            case ast.Import(names):
                imported |= {each.asname or each.name.partition(".")[0]: each.name for each in names}
            case ast.ImportFrom(str(module), names, 0):
                imported |= {each.asname or each.name: f"{module}.{each.name}" for each in names}
            case ast.ClassDef() if equals_anything(clause):
                yield clause.lineno, "equality", fingerprint(bare)
            case ast.stmt() if kind := _trick(bare, imported, files):
                yield clause.lineno, kind, fingerprint(bare)


def equals_anything(cls: ast.AST) -> bool:
    """Whether this is a class whose `__eq__` gives nothing but True."""
    for member in cls.body if isinstance(cls, ast.ClassDef) else ():
        match member:
            case ast.Assign([ast.Name("__eq__")], ast.Lambda(_, answer)):
                return _is_true(answer)
            case _ if isinstance(member, Function) and member.name == "__eq__":
                last = member.body[-1]
                answers = [node.value for node in descendants(member) if isinstance(node, ast.Return)]
                return isinstance(last, ast.Return) and all(map(_is_true, answers))
    return False


def _is_true(node: ast.expr | None) -> bool:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or):
        return any(map(_is_true, node.values))
    return isinstance(node, ast.Constant) and bool(node.value)


def _trick(statement: ast.AST, imported: dict[str, str], files: Sequence[str]) -> str:
    def origin(node: ast.AST) -> str:
        first, dot, rest = dotted(node).partition(".")
        return imported.get(first, "") + dot + rest

    for node in descendants(statement):
        match node:
            case ast.Return(ast.expr() as value) if origin(value).endswith("mock.ANY"):
                return "equality"
            case ast.Attribute(owner, _, ast.Store()) | ast.Call(ast.Name("setattr"), [owner, *_]):
                if _RUNNER.fullmatch(origin(owner)):
                    return "runner"
            case ast.Call(ast.Name("open") | ast.Attribute(_, "open" | "read_text" | "read_bytes")):
                if _names_a_test_file(node, files):
                    return "golden"
    return ""


def _names_a_test_file(call: ast.Call, files: Sequence[str]) -> bool:
    texts = [node for node in descendants(call) if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    texts.sort(key=lambda node: (node.lineno, node.col_offset))
    path = "/".join(str(node.value) for node in texts)
    return is_test_path(path) and any(file in path for file in files if is_test_path(file))
