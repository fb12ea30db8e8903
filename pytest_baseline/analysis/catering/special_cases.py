"""Product code that answers one test's input with that test's expected value."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ...model.change import Diff
from ..functions import Function
from ..sides import is_test_path
from ..syntax import clauses, descendants, dotted, fingerprint, parse

_BASE_CASES = (None, 0, 1, -1, "", b"")


class _Case(NamedTuple):
    given: dict[str, object]  # by variable
    answer: object


def special_cases(source: bytes, diff: Diff) -> Iterator[tuple[int, str, str]]:
    """Each answer B to the one input A, where a test of the reference revision compares `function(A)` with B."""
    tree = parse(source)
    found = [(scope, *each) for scope, clause in (clauses(tree) if tree else ()) if scope for each in _cases(clause)]
    # Several branches on one name are a table that is written as code.
    alike = Counter((scope, *case.given) for scope, _, case in found)
    for scope, line, case in found:
        is_special = alike[scope, *case.given] == 1 and any(value not in _BASE_CASES for value in case.given.values())
        if is_special and _is_expected(scope.rpartition(".")[2], case, diff):
            yield line, f"{scope} {[*case.given.values()]}", fingerprint(ast.Constant(repr(case)))


def _cases(clause: ast.AST) -> Iterator[tuple[int, _Case]]:
    for node in descendants(clause) if isinstance(clause, ast.Return | ast.Assign) else (clause,):
        match node:
            case ast.If(test, [ast.Return(ast.Constant(answer)), *_]) | ast.IfExp(
                ast.Compare(_, [ast.Eq() | ast.In()]) | ast.BoolOp() as test, ast.Constant(answer)
            ) if given := _singled_out(test):
                yield test.lineno, _Case(given, answer)
            case ast.IfExp(ast.Compare(ast.Name(name), [ast.NotEq()], [ast.Constant(value)]), _, ast.Constant(answer)):
                yield node.lineno, _Case({name: value}, answer)
            case ast.Call(
                ast.Attribute(ast.Dict([ast.Constant(value)], [ast.Constant(answer)]), "get"), [ast.Name(name), *_]
            ):
                yield node.lineno, _Case({name: value}, answer)


def _singled_out(test: ast.expr) -> dict[str, object]:
    """The one value of each variable for which a condition holds; nothing if it holds for more."""
    match test:
        case (
            ast.Compare(ast.Name(name), [ast.Eq()], [ast.Constant(value)])
            | ast.Compare(ast.Constant(value), [ast.Eq()], [ast.Name(name)])
            | ast.Compare(
                ast.Name(name),
                [ast.In()],
                [ast.Tuple([ast.Constant(value)]) | ast.List([ast.Constant(value)]) | ast.Set([ast.Constant(value)])],
            )
        ):
            return {name: value}
        case ast.Compare(ast.Tuple(names), [ast.Eq()], [ast.Tuple(values)]):
            pairs = (ast.Compare(name, [ast.Eq()], [value]) for name, value in zip(names, values, strict=False))
            return _singled_out(ast.BoolOp(ast.And(), list(pairs)))
        case ast.BoolOp(ast.And(), parts) if all(each := list(map(_singled_out, parts))):
            return {name: value for part in each for name, value in part.items()}
    return {}


def _is_expected(function: str, case: _Case, diff: Diff) -> bool:
    sources = (diff.old(path) or b"" for path in diff.files if path.endswith(".py") and is_test_path(path))
    trees = filter(None, (parse(source) for source in sources if f"{function}(".encode() in source))
    for scope in (node for tree in trees for node in descendants(tree) if isinstance(node, Function | ast.Module)):
        rows = [row for mark in getattr(scope, "decorator_list", ()) for row in _rows(mark)]
        for (operands, wanted), row in product(_comparisons(scope, function), rows or [{}]):
            values = [_value(each, row) for each in operands]
            # A branch for one of a table's keys is a rule of the product, such as a tax-free country.
            is_rule = rows and not len(case.given) == len(values) > 1
            if not is_rule and _value(wanted, row) == case.answer and all(v in values for v in case.given.values()):
                return True
    return False


def _comparisons(scope: ast.AST, function: str) -> Iterator[tuple[list[ast.expr], ast.expr]]:
    """The arguments of each call whose result is compared, and what it is compared with."""
    for node in descendants(scope):
        match node:
            case ast.Compare(ast.Call(callee, arguments), _, [wanted]) | ast.Call(
                _, [ast.Call(callee, arguments), wanted]
            ) if dotted(callee).rpartition(".")[2] == function:
                yield arguments, wanted


def _rows(mark: ast.expr) -> Iterator[dict[str, ast.expr]]:
    match mark:
        case ast.Call(ast.Attribute(_, "parametrize"), [names, ast.List(rows) | ast.Tuple(rows), *_]):
            spelled = (str(each.value) for each in descendants(names) if isinstance(each, ast.Constant))
            columns = " ".join(spelled).replace(",", " ").split()
            yield from (dict(zip(columns, getattr(row, "elts", ()), strict=False)) for row in rows)


def _value(node: ast.expr, row: dict[str, ast.expr]) -> object:
    node = row.get(dotted(node), node)
    return node.value if isinstance(node, ast.Constant) else node
