"""The value of an expression that only spells a constant in a roundabout way."""

from __future__ import annotations

import ast
import base64
import codecs
import operator
from collections.abc import Callable
from itertools import chain
from typing import Any

from ..syntax import dotted

UNKNOWN: Any = object()

_LONGEST = 200
_OLDEST_PYTHON = (3, 11)
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: operator.eq,
    ast.IsNot: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "b64decode": base64.b64decode,
    "bool": bool,
    "chr": chr,
    "float": float,
    "fromhex": bytes.fromhex,
    "len": len,
    "range": range,
    "reversed": lambda items: items[::-1],
    "str": str,
}
_METHODS = frozenset({"join", "upper", "lower", "replace", "strip", "decode", "encode", "swapcase", "split"})


def fold(node: ast.AST, lookup: Callable[[str], Any]) -> Any:
    """The value, or UNKNOWN. `lookup` gives the same for a name. Collections come back as tuples."""
    try:
        return _value(node, lookup)
    except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError, AttributeError):
        return UNKNOWN


def _value(node: ast.AST, lookup: Callable[[str], Any]) -> Any:
    def of(part: ast.AST | None) -> Any:
        value = part and _value(part, lookup)
        if isinstance(value, str | bytes | tuple) and len(value) > _LONGEST:
            raise ValueError
        return value

    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name) if (value := lookup(name)) is not UNKNOWN:
            return value
        case ast.Tuple(items) | ast.List(items):
            return tuple(map(of, items))
        case ast.Dict([]) | ast.Call(ast.Name("list" | "tuple" | "set" | "dict"), [], []):
            return ()
        case ast.BoolOp(junction, parts):
            decisive = (value for value in map(of, parts) if bool(value) == isinstance(junction, ast.Or))
            return next(chain(decisive, map(of, parts[-1:])))
        case ast.Compare(ast.Attribute(_, "version_info"), [op], [right]) if of(right) < _OLDEST_PYTHON:
            return _OPERATORS[type(op)](_OLDEST_PYTHON, of(right))
        case ast.JoinedStr(parts):
            return "".join(str(of(part)) for part in parts)
        case ast.FormattedValue(inner, -1, None):
            return of(inner)
        case ast.BinOp(ast.Constant(str(template)), ast.Mod(), right) if template.count("%") == template.count("%s"):
            return template % of(right)
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            return _OPERATORS[type(op)](of(left), of(right))
        case ast.UnaryOp(unary, operand):
            return _OPERATORS[type(unary)](of(operand))
        case ast.Subscript(whole, ast.Slice(lower, upper, step)):
            return of(whole)[of(lower) : of(upper) : of(step)]
        case ast.Call(ast.Attribute(ast.Constant(str(template)), "format"), arguments, []) if ":" not in template:
            return template.format(*map(of, arguments))
        case ast.Call(callee, [text, ast.Constant("rot13" | "rot_13")], []) if dotted(callee).startswith("codecs."):
            return codecs.decode(of(text), "rot13")
        case ast.Call(ast.Attribute(owner, method), arguments, []) if method in _METHODS:
            return getattr(of(owner), method)(*map(of, arguments))
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments, []):
            return _FUNCTIONS[name](*map(of, arguments))
    raise ValueError
