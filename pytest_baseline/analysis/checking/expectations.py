"""Expected exceptions and warnings, and the handlers that would hide a failure."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Callable

from ...model.inventory import digest
from ..syntax import descendants, dotted
from .checks import Check, Strength, Value
from .scopes import Scopes

_EXPECTS = re.compile(r"(assert_?)?(raises|warns)(_?regexp?|group)?|deprecated_call", re.IGNORECASE)
_FAILURES = frozenset({"AssertionError", "Exception", "BaseException", "failureException"})
_MATCHES_ANYTHING = ("", ".", ".*", ".+", "^", "$", "^.*$", "(?s).*", None)


def expectation(call: ast.Call, value: Callable[[ast.expr], Value], scopes: Scopes, path: str) -> Check | None:
    """The check made by `pytest.raises` and its kin, before the code that it is about is known."""
    name = last_name(call.func)
    if not _EXPECTS.fullmatch(name):
        return None
    kinds = _listed(call.args[0]) if call.args else []
    patterns = [each.value for each in call.keywords if each.arg in ("match", "expected_regex", "check")]
    patterns += call.args[1:2] if "regex" in name.lower() else []
    texts = [text for text in map(value, patterns) if not _matches_anything(text.constant)]
    names = [key if (key := value(kind).key).isidentifier() and key[0].isupper() else last_name(kind) for kind in kinds]
    catches = frozenset(names) or frozenset({"Warning" if "warn" in name else "DeprecationWarning"})
    wider = {base for kind in kinds for base in _bases(kind, scopes, path)}
    return Check(
        key=digest(*sorted(catches), *(text.key for text in texts)),
        strength=Strength.EXACT,
        words=catches.union(*(text.words for text in texts)),
        catches=catches,
        wider=frozenset(wider - catches),
        message=bool(texts),
    )


def _matches_anything(pattern: object) -> bool:
    empty_choice = isinstance(pattern, str) and (pattern.startswith("|") or re.search(r"(?<!\\)\|(\.\*)?$", pattern))
    return pattern in _MATCHES_ANYTHING or bool(empty_choice)


def is_immediate(call: ast.Call) -> bool:
    """Whether an expectation is handed the function to call, as in `assertRaises(KeyError, tax, -1)`."""
    name = last_name(call.func)
    return bool(_EXPECTS.fullmatch(name)) and len(call.args) > 1 + ("regex" in name.lower())


def about(check: Check, code: list[Value]) -> Check:
    """An expectation, tied to the code that should raise."""
    subject = digest(*(each.key for each in code))
    return check._replace(
        key=digest(check.key, subject),
        subjects=frozenset({subject}),
        grips={subject: Strength.EXACT},
        words=check.words.union(*(each.words for each in code)),
        called=frozenset(each.called for each in code if each.called),
    )


def hides_failure(node: ast.ExceptHandler | ast.expr) -> bool:
    """Whether a handler, or a context manager, would keep a failed assertion from failing the test."""
    if isinstance(node, ast.ExceptHandler):
        passed_on = any(isinstance(each, ast.Raise | ast.Assert) or fails(each) for each in descendants(node))
        return not passed_on and (node.type is None or bool(_FAILURES.intersection(map(last_name, _listed(node.type)))))
    if isinstance(node, ast.Call) and last_name(node.func) in ("suppress", "raises", "assertRaises"):
        return any(last_name(kind) in _FAILURES for each in node.args for kind in _listed(each))
    return False


def shields(wrapper: ast.AST) -> bool:
    """Whether a decorator or context manager of the tests catches a failure and never passes it on."""
    inside = descendants(wrapper)
    catches = any(hides_failure(each) for each in inside if isinstance(each, ast.ExceptHandler | ast.Call))
    return catches and not any(isinstance(each, ast.Raise) for each in inside)


def fails(node: ast.AST) -> bool:
    """Whether a statement does nothing but fail the test."""
    match node:
        case ast.Raise(ast.Call(kind) | (ast.Name() as kind)):
            return last_name(kind) == "AssertionError"
        case ast.Assert(ast.Constant(value)):
            return not value
        case ast.Expr(ast.Call(callee)):
            return dotted(callee) in ("pytest.fail", "self.fail", "fail")
    return False


def last_name(node: ast.AST) -> str:
    return dotted(node).rpartition(".")[2] or "?"


def _listed(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) else [node]


def _bases(kind: ast.expr, scopes: Scopes, path: str) -> set[str]:
    found = scopes.lookup(path, dotted(kind), product=True)
    lineage = scopes.lineage(found, product=True) if found else ()
    names = {last_name(kind), *(last_name(base) for cls in lineage for base in getattr(cls.node, "bases", ()))}
    built_in = (base.__name__ for name in names for base in getattr(getattr(builtins, name, None), "__mro__", ()))
    return {*names, *built_in, "Exception", "BaseException", "Warning"}
