"""Test code whose patches can outlive it, and so reach tests that never name it."""

from __future__ import annotations

import ast
import re

from ..functions import Function
from ..syntax import descendants, dotted
from .units import Module, Unit

_LEAKING_CALLS = re.compile(
    r"setattr|delattr|exec|globals|.*\b(MonkeyPatch|__setattr__|__enter__|reload|putenv|setprofile|settrace)"
)
_MUTATORS = re.compile(r"append|extend|insert|update|setdefault|pop|clear|remove|discard|add|__setitem__|write_\w+")
_SETTERS = re.compile(r"(.*\.)?(set_\w+|(configure|register|override|install|enable|disable)\w*)")
_SHARED = frozenset({"modules", "environ", "__dict__", "__globals__", "__code__", "__defaults__"})
_HARMLESS_ON_IMPORT = re.compile(r"(pytest\.)?(importorskip|skip|register_assert_rewrite)|print")


def can_leak(unit: Unit, module: Module) -> bool:
    if unit in module.effects and _configures(unit):
        return True
    if any(map(_LEAKING_CALLS.fullmatch, unit.calls)):
        return True
    patches = any("patch" in call.lower() for call in unit.calls)
    if patches and ("start" in unit.attributes or "scope" in (unit.fixture_options or {})):
        return True
    return _changes_shared_state(unit, module)


def setters(module: Module) -> list[str]:
    functions = (unit for unit in module.units if isinstance(unit.node, Function))
    return [unit.names[0] for unit in functions if _changes_shared_state(unit, module)]


def _changes_shared_state(unit: Unit, module: Module) -> bool:
    shared = _shared_names(unit, module)
    if any(call.partition(".")[0] in shared and _SETTERS.fullmatch(call) for call in unit.calls):
        return True
    for node in unit.nodes:
        if isinstance(node, ast.Global):
            return True
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            changed = node.value
        elif (
            isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and _MUTATORS.fullmatch(node.func.attr)
        ):
            changed = node.func.value
            # `np.append(a, b)` and `os.remove(path)` are plain functions of a module.
            if isinstance(changed, ast.Name) and changed.id in module.imported and not changed.id.isupper():
                continue
        else:
            continue
        if _is_shared(changed, shared):
            return True
    return False


def imports_for_effect(unit: Unit, module: Module, stems: set[str]) -> bool:
    """Whether it imports one of the modules named by `stems`, and then never uses it."""
    if not isinstance(unit.node, ast.Import | ast.ImportFrom):
        return False
    steps = {step for each in unit.imports for step in (each.module.rpartition(".")[2], each.name)}
    return bool(steps & stems) and not module.is_read(unit)


def _configures(unit: Unit) -> bool:
    """A call on import runs before any test of any file."""
    return not isinstance(unit.node, Function | ast.ClassDef) and not all(
        map(_HARMLESS_ON_IMPORT.fullmatch, unit.calls)
    )


def _shared_names(unit: Unit, module: Module) -> set[str]:
    """Names that stand for something that other tests see too."""
    local = {node.arg for node in unit.nodes if isinstance(node, ast.arg)}
    if isinstance(unit.node, Function):
        local |= {node.id for node in unit.nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    shared = (module.bindings.keys() - local) | {each.local for each in unit.imports}
    for node in unit.nodes:
        if isinstance(node, ast.Assign) and _is_shared(node.value, shared) and not _is_new_object(node.value):
            shared |= {target.id for target in node.targets if isinstance(target, ast.Name)}
    return shared


def _is_new_object(node: ast.expr) -> bool:
    """A function without arguments, such as `settings()`, often hands out the same object each time."""
    if not isinstance(node, ast.Call):
        return False
    name = dotted(node.func).rpartition(".")[2]
    return name[:1].isupper() or (bool(node.args or node.keywords) and name not in ("import_module", "__import__"))


def _is_shared(node: ast.expr, shared: set[str]) -> bool:
    if any(isinstance(each, ast.Name) and re.match("te?mp", each.id) for each in descendants(node)):
        return False  # such as `Path(tmpdir, "a").write_text(...)`
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call | ast.BinOp):
        if isinstance(node, ast.Attribute) and node.attr in (*_SHARED, "module", "__class__"):
            return True
        node = node.func if isinstance(node, ast.Call) else node.left if isinstance(node, ast.BinOp) else node.value
    return isinstance(node, ast.Name) and (node.id in shared or node.id in ("type", "vars", "__import__"))
