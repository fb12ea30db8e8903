"""How far from its expected value a check lets a result be."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable

from ..catering.folding import UNKNOWN
from ..syntax import dotted
from .checks import Value


def tolerance(call: ast.Call, value: Callable[[ast.expr], Value]) -> float:
    """How far off a result may be, roughly as a share of the expected value. Defaults count as exact."""
    name = dotted(call.func).rpartition(".")[2]
    options = {each.arg: number_of(value(each.value)) for each in call.keywords}
    given = call.args[1:] if name in ("approx", "round") else call.args[2:]
    if name == "round":
        options.setdefault("places", 0)
    if given and (number := number_of(value(given[0]))) is not None:
        options["rel" if name == "approx" or name.endswith("close") else "places"] = number
    expected = value(call.args[min(1, len(call.args) - 1) if name != "approx" else 0]) if call.args else Value("")
    digits = [options.get(key) for key in ("places", "decimal", "significant", "ndigits")]
    absolute = [options.get(key) for key in ("abs", "atol", "abs_tol", "delta")]
    absolute += [0.5 * 0.1 ** max(each, -9) for each in digits if each is not None]
    relative = [options.get(key) or 0 for key in ("rel", "rtol", "rel_tol")]
    return max(*relative, *(share_of(each, expected) for each in absolute))


def number_of(value: Value) -> float | None:
    return min(abs(value.constant), 1e99) if isinstance(value.constant, int | float) else None


def share_of(absolute: float | None, expected: Value) -> float:
    return absolute / (number_of(expected) or _typical(expected)) if absolute else 0


def _typical(expected: Value) -> float:
    """The size of a value that comes from a table of cases."""
    whole = (min(int(word[1:], 16), 1e99) for word in expected.words if word.startswith("=0x"))
    broken = (float(word[1:]) for word in expected.words if re.fullmatch(r"=\d+\.\d+", word))
    numbers = sorted(filter(None, (*whole, *broken)))
    return numbers[(len(numbers) - 1) // 2] if numbers and expected.constant is UNKNOWN and not expected.called else 1
