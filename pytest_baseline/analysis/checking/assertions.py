"""Turns one assertion, in any style, into checks."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...model.inventory import digest
from ..catering.folding import UNKNOWN
from ..syntax import descendants, dotted
from .checks import Bound, Check, Strength, Value, literals
from .tolerances import number_of, share_of, tolerance

CANNOT_FAIL = "has an assertion that cannot fail"

_OPPOSITES = [(ast.Eq, ast.NotEq), (ast.Is, ast.IsNot), (ast.In, ast.NotIn), (ast.Lt, ast.GtE), (ast.Gt, ast.LtE)]
_OPPOSITE: dict[type, type] = {a: b for pair in _OPPOSITES for a, b in (pair, pair[::-1])}
_COMPARISONS: dict[str, type[ast.cmpop]] = {
    "notequal": ast.NotEq,
    "is": ast.Is,
    "isnot": ast.IsNot,
    "in": ast.In,
    "notin": ast.NotIn,
    "less": ast.Lt,
    "arrayless": ast.Lt,
    "lessequal": ast.LtE,
    "greater": ast.Gt,
    "greaterequal": ast.GtE,
}
_PREDICATES = {
    **dict.fromkeys(["isinstance", "issubclass", "hasattr", "callable", "type", "bool"], Strength.VAGUE),
    **dict.fromkeys(["len", "startswith", "endswith", "match", "search", "regex", "issubset"], Strength.PARTIAL),
}
_ASSERTS = re.compile(r"_*(assert|check|verify|expect|ensure)|(re_|fn)match_lines")
_SPY = re.compile(r"(called|awaited)(once)?(?P<exact>with)?|(?P<some>any(call|await)|has(calls|awaits))")


class Assertions(NamedTuple):
    value: Callable[[ast.expr], Value]

    def of_condition(self, test: ast.expr, holds: bool = True) -> list[Check]:
        """The checks made by asserting that `test` is true, or false."""
        match test:
            case ast.Call() if holds and self.value(test).says:
                return list(self.value(test).says)
            case ast.UnaryOp(ast.Not(), inner):
                return self.of_condition(inner, not holds)
            case ast.Compare(ast.Compare() as inner, [ast.Is() | ast.Eq()], [ast.Constant(bool(wanted))]):
                return self.of_condition(inner, holds == wanted)
            case ast.BoolOp(op, parts):
                each = [self.of_condition(part, holds) for part in parts]
                return (
                    [check for some in each for check in some] if isinstance(op, ast.And) == holds else [_either(each)]
                )
            case ast.Call(
                ast.Name("all" | "any" as name), [ast.GeneratorExp(inner, [loop, *_]) | ast.ListComp(inner, [loop, *_])]
            ):
                checks = (
                    self.of_condition(inner, holds)
                    if (name == "all") == holds
                    else [_either([self.of_condition(inner, holds)])]
                )
                empty = self.value(loop.iter).constant == ()
                return [check._replace(rounds=None, void=CANNOT_FAIL if empty else check.void) for check in checks]
            case ast.IfExp(_, one, other):
                return [_either([self.of_condition(each, holds) for each in (one, other)])]
            case ast.Compare(left, ops, others) if holds or len(ops) == 1:
                kinds = [type(op) if holds else _OPPOSITE[type(op)] for op in ops]
                return [self._comparison(*each) for each in zip([left, *others], kinds, others, strict=False)]
        return [self._truthiness(test, holds)]

    def of_call(self, call: ast.Call) -> list[Check]:
        """The checks made by calling something that is named like an assertion."""
        name = dotted(call.func).rpartition(".")[2]
        match call.func:
            case ast.Attribute(ast.Name(owner), "match") if owner != "re":  # of a caught exception
                return self.of_condition(call)
            case ast.Attribute(ast.Call(ast.Name("assert_that" | "expect"), [subject, *_])):
                return [self._check(name, Strength.EXACT, [subject, *call.args])]
            case ast.Attribute(ast.Name("check")):  # pytest-check
                name = f"assert_{name.removeprefix('is_') if name.endswith(('true', 'false', '_in')) else name}"
        if not _ASSERTS.match(name):
            return []
        kind = name.lower().replace("_", "").removeprefix("assert")
        match kind, call.args:
            case "true" | "false" | "", [test, *_]:
                return self.of_condition(test, kind != "false")
            case "isnone" | "isnotnone", [subject, *_]:
                return [self._comparison(subject, _COMPARISONS[kind.removesuffix("none")], ast.Constant(None))]
            case _, [left, right, *_] if kind in _COMPARISONS:
                return [self._comparison(left, _COMPARISONS[kind], right)]
            case _, [left, right, *_] if re.search(r"(equals?|close)$", kind) and "not" not in kind:
                return [self._comparison(left, ast.Eq, right, tolerance(call, self.value))]
            case _, [left, right, *_] if kind in _PREDICATES:
                return [self._truthiness(ast.Call(ast.Name(kind), [left, right], []), True)]
        if (spy := _SPY.fullmatch(kind)) and isinstance(call.func, ast.Attribute):
            loose = spy["some"] or any(dotted(each).endswith("ANY") for each in descendants(call))
            strength = Strength.PARTIAL if loose else Strength.EXACT if spy["exact"] else Strength.TRUTHY
            return [
                self._check(self.value(call).key, strength, [call.func.value])._replace(words=self.value(call).words)
            ]
        if not name.lstrip("_").startswith(("assert", "fnmatch", "re_match")) and not call.args:
            return []
        return [self._check(kind, Strength.EXACT, [call, *call.args])]

    def _comparison(self, left: ast.expr, op: type, right: ast.expr, allowed: float = 0) -> Check:
        if op in (ast.Gt, ast.GtE):
            left, op, right = right, ast.Lt if op is ast.Gt else ast.LtE, left
        one, other = self.value(left), self.value(right)
        equal, ordered = op in (ast.Eq, ast.Is), op in (ast.Lt, ast.LtE)
        match left:
            case ast.Call(ast.Name("abs"), [ast.BinOp(a, ast.Sub(), b)]) if ordered and number_of(other) is not None:
                return self._comparison(a, ast.Eq, b, share_of(number_of(other), self.value(b)))
        fixed = [each.constant for each in (one, other) if each.constant is not UNKNOWN]
        measures = {dotted(each.func).rpartition(".")[2] for each in (left, right) if isinstance(each, ast.Call)}
        is_length = "len" in measures
        vague = op in (ast.NotEq, ast.IsNot) or (ordered and is_length and one.constant in (0, 1)) or "type" in measures
        strength = Strength.VAGUE if vague else Strength.EXACT if equal else Strength.PARTIAL
        check = self._check("Eq" if equal else op.__name__, strength, [left, right], in_order=not equal)
        if equal:
            rounded = share_of(one.tolerance, other) if "round" in measures else one.tolerance
            allowed = max(allowed, rounded, other.tolerance)
            plain = [bool(each) for each in fixed if each is True or not each]
            check = check._replace(key=f"{check.key}{allowed}", tolerance=allowed, truth=plain[0] if plain else None)
        if ordered and len(fixed) == 1 and isinstance(fixed[0], int | float):
            upper = one.constant is UNKNOWN
            limit = fixed[0] if upper else -fixed[0]
            check = check._replace(bound=Bound(upper, limit, limit - (op is ast.Lt)))
        same = (one.key, one.steps) == (other.key, other.steps)
        void = (
            (len(fixed) == 2 and (not equal or allowed or one.constant == other.constant))
            or (same and (equal or op is ast.LtE))
            or (op is ast.In and other.constant in ((True, False), (False, True)) and isinstance(left, ast.Compare))
            or (equal and (one.wild or other.wild))
            or (op is ast.LtE and measures & {"len", "abs", "count"} and one.constant == 0)
            or (
                op is ast.In
                and (one.constant == "" or one.key in [self.value(e).key for e in getattr(right, "elts", ())])
            )
        )
        return check._replace(void=CANNOT_FAIL) if void else check

    def _truthiness(self, test: ast.expr, holds: bool) -> Check:
        value = self.value(test)
        check = self._check(str(holds), Strength.TRUTHY, [test])._replace(truth=holds)
        void = value.constant is not UNKNOWN and bool(value.constant) == holds
        match test:
            case ast.Tuple([_, *_]) | ast.List([_, *_]) | ast.Lambda() | ast.GeneratorExp() | ast.JoinedStr():
                void = holds
            case ast.Call(ast.Name("isinstance"), [_, ast.Name("object")]):
                void = holds
            case ast.Call(ast.Attribute(_, "called_once" | "called_with" | "called_once_with" | "not_called")):
                void = holds  # a mock makes these up
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments):
                if name.endswith("close") and len(arguments) > 1 and not void:
                    return self._comparison(arguments[0], ast.Eq, arguments[1], tolerance(test, self.value))
                grip = _PREDICATES.get(name, Strength.EXACT if len(arguments) > 1 else Strength.PARTIAL)
                parts = [*arguments, *([test.func.value] if isinstance(test.func, ast.Attribute) else [])]
                if name in _PREDICATES:
                    check = self._check(f"{name}{holds}", grip, parts, in_order=True)
                else:
                    check = check._replace(grips={**dict.fromkeys(self._keys(parts), grip), **check.grips})
        return check._replace(void=CANNOT_FAIL) if void else check

    def _keys(self, nodes: Sequence[ast.expr]) -> list[str]:
        return [value.key for value in map(self.value, nodes) if value.constant is UNKNOWN]

    def _check(self, relation: str, strength: Strength, operands: Sequence[ast.expr], in_order: bool = False) -> Check:
        values = [self.value(each) for each in operands]
        grips = {}
        for each in operands:
            match each:
                case ast.Call(ast.Name("len" | "type" | "bool" as name), [inner]):
                    grips[self.value(inner).key] = min(strength, _PREDICATES[name])
                case ast.Subscript(inner, ast.Slice(None, ast.Constant())):  # only its beginning
                    grips[self.value(inner).key] = min(strength, Strength.PARTIAL)
        subjects = self._keys(operands)
        keys = [value.key for value in values]
        return Check(
            key=digest(relation, *(keys if in_order else sorted(keys))),
            strength=strength,
            subjects=frozenset(subjects),
            grips=grips | dict.fromkeys(subjects, strength),
            words=frozenset().union(*(value.words for value in values)),
            called=frozenset(value.called for value in values if value.called),
            expected=frozenset(literals(word for value in values if not value.called for word in value.words)),
        )


def _either(alternatives: list[list[Check]]) -> Check:
    checks = [check for each in alternatives for check in each]
    strength = min(Strength.PARTIAL, *(max(check.strength for check in each) for each in alternatives))
    subjects = frozenset().union(*(check.subjects for check in checks))
    return Check(
        key=digest("or", *(check.key for check in checks)),
        strength=strength,
        subjects=subjects,
        grips=dict.fromkeys(subjects, strength),
        words=frozenset().union(*(check.words for check in checks)),
        called=frozenset().union(*(check.called for check in checks)),
        alternatives=frozenset(check.key for check in checks),
        void=CANNOT_FAIL if any(all(check.void for check in each) for each in alternatives) else "",
    )
