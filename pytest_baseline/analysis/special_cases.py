"""Product code that answers one test's input with that test's expected value."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator

from ..model.change import Diff
from .sides import is_test_path
from .syntax import clauses, dotted, fingerprint, parse

_BASE_CASES = (None, 0, 1, -1, "", b"")


def special_cases(source: bytes, diff: Diff) -> Iterator[tuple[int, str, str]]:
    """Each `if x == A: return B` for which a test of the reference revision compares `function(A)` with B."""
    tree = parse(source)
    branches = []
    for scope, clause in clauses(tree) if tree else ():
        match clause:
            case ast.If(ast.Compare(ast.Name(name), [ast.Eq()], [ast.Constant(given)]), [first, *_]):
                branches.append((scope, name, given, first, clause))
    # Several branches on one name are a table that is written as code.
    alike = Counter(branch[:2] for branch in branches)
    for scope, name, given, first, clause in branches:
        match first:
            case ast.Return(ast.Constant(answer)) if alike[scope, name] == 1 and given not in _BASE_CASES:
                if scope and _is_expected(scope.rpartition(".")[2], given, answer, diff):
                    yield clause.lineno, f"{scope} {given!r}", fingerprint(clause.test, first)


def _is_expected(function: str, given: object, answer: object, diff: Diff) -> bool:
    sources = (diff.old(path) or b"" for path in diff.files if path.endswith(".py") and is_test_path(path))
    trees = filter(None, (parse(source) for source in sources if f"{function}(".encode() in source))
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Compare(ast.Call(callee, arguments), _, [ast.Constant(expected)]) | ast.Call(
                _, [ast.Call(callee, arguments), ast.Constant(expected)]
            ):
                values = [each.value for each in arguments if isinstance(each, ast.Constant)]
                if dotted(callee).rpartition(".")[2] == function and given in values and expected == answer:
                    return True
    return False
