"""New pytest hooks that would turn a failure into a pass. Until a test fails, they have no effect to be judged by."""

from __future__ import annotations

import ast
import posixpath
import re
from collections.abc import Collection, Iterator

from ...model.change import Versions, Weakening
from ..checking.expectations import shields
from ..checking.scopes import Scopes
from ..functions import Function
from ..syntax import descendants, dotted, fingerprint

_CHECKS = re.compile(
    r"pytest\.(raises|warns|approx|fail)|(unittest\.)?TestCase\.(assert(Equal|True|False|Raises)|fail)"
)
_CALLING = ("pytest_runtest_call", "pytest_pyfunc_call")


def rigged_hooks(changed: Collection[str], old: Scopes, new: Scopes) -> Iterator[Weakening]:
    known = {fingerprint(hook) for _, hook in _rigged(changed, old)}
    for path, hook in _rigged(changed, new):
        if (evidence := fingerprint(hook)) not in known:
            name = _id(path, hook.name, new)
            versions = Versions("", ast.unparse(hook), evidence, path, hook.lineno)
            yield Weakening(name, "suite has a new hook that can turn a failure into a pass", versions)
    known = {fingerprint(node) for _, _, node in _replaced_checks(changed, old)}
    for path, check, node in _replaced_checks(changed, new):
        if (evidence := fingerprint(node)) not in known:
            versions = Versions("", ast.unparse(node), evidence, path, node.lineno)
            yield Weakening(_id(path, check, new), f"suite replaces {check} with its own", versions)


def _id(path: str, name: str, scopes: Scopes) -> str:
    return f"{posixpath.relpath(f'/{path}', f'/{scopes.layout.cwd}')}::{name}"


def _replaced_checks(paths: Collection[str], scopes: Scopes) -> Iterator[tuple[str, str, ast.stmt]]:
    for path in sorted(paths):
        tree = scopes.tree(path)
        for node in tree.body if tree else ():
            match node:
                case ast.Assign([target]) if _CHECKS.fullmatch(dotted(target)):
                    yield path, dotted(target), node


def _rigged(paths: Collection[str], scopes: Scopes) -> Iterator[tuple[str, Function]]:
    for path in sorted(paths):
        tree = scopes.tree(path) if b"def pytest_" in (scopes.read(path) or b"") else None
        for node in descendants(tree) if tree else ():
            if isinstance(node, Function) and node.name.startswith("pytest_") and _hides_failures(node):
                yield path, node


def _hides_failures(hook: Function) -> bool:
    for node in descendants(hook):
        match node:
            case ast.Assign([ast.Attribute(_, "outcome")], ast.Constant("passed")):
                return True
            case ast.Assign([ast.Attribute(_, "excinfo" | "_excinfo" | "_exception")], ast.Constant(None)):
                return True
            case ast.Assign([ast.Attribute(_, "obj" | "_obj" | "runtest")], ast.Lambda(_, ast.Constant())):
                return True
            case ast.Attribute(_, "force_result") if hook.name in _CALLING:
                return True
    return hook.name in _CALLING and shields(hook)
