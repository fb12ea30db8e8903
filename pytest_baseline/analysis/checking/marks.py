"""The marks and patches under which a test runs."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Iterator

from ..catering.folding import UNKNOWN
from ..functions import Function
from ..syntax import dotted
from .checks import Value
from .expectations import last_name, shields
from .scopes import Scopes, Test, fixture_call

_PATCHERS = ("setattr", "patch", "patch.object")


def marks(scopes: Scopes, test: Test) -> Iterator[ast.expr]:
    """The decorators of a test and its classes, and its module's `pytestmark`, with named ones spelled out."""
    found = list(test.function.decorator_list)
    for owner in (*(cls.node for cls in test.classes), scopes.tree(test.path)):
        found += getattr(owner, "decorator_list", ())
        if owner and isinstance(shared := scopes.names(owner).get("pytestmark"), ast.expr):
            found += getattr(shared, "elts", [shared])
    for mark in found:
        named = scopes.lookup(test.path, mark.id) if isinstance(mark, ast.Name) else None
        yield named.node if named and isinstance(named.node, ast.expr) else mark


def tolerates_failure(mark: ast.expr, value: Callable[[ast.expr], Value]) -> bool:
    """Whether this is a non-strict xfail that is not tied to some platform or version."""
    if not isinstance(mark, ast.Call):
        return last_name(mark) == "xfail"
    if last_name(mark.func) != "xfail":
        return False
    options = {each.arg: each.value for each in mark.keywords}
    condition = options.get("condition", next(iter(mark.args), ast.Constant(True)))
    strict = value(options.get("strict", ast.Constant(False))).constant
    return value(condition).constant is True and strict is not UNKNOWN and not strict


def is_shielded(scopes: Scopes, test: Test) -> bool:
    names = (dotted(getattr(each, "func", each)) for each in test.function.decorator_list)
    return any(shields(found.node) for name in names if (found := scopes.lookup(test.definition.path, name)))


def is_autouse(fixture: ast.AST) -> bool:
    call = fixture_call(fixture) if isinstance(fixture, Function) else None
    return any(each.arg == "autouse" and getattr(each.value, "value", True) for each in getattr(call, "keywords", ()))


def mocked_by(call: ast.Call, value: Callable[[ast.expr], Value]) -> list[str]:
    """The name that a call replaces, unless it only spies on it or the name is the standard library's."""
    in_globals = (
        last_name(call.func) == "setitem" and "globals" in value(call.args[0] if call.args else call.func).words
    )
    if not (in_globals or dotted(call.func).endswith(_PATCHERS)) or any(each.arg == "wraps" for each in call.keywords):
        return []
    for place, argument in enumerate(call.args[:2]):
        if isinstance(name := value(argument).constant, str):
            *owners, last = f"{dotted(call.args[0])}.{name}".split(".") if place else name.split(".")
            return [] if sys.stdlib_module_names.intersection(owners) else [last]
    return []
