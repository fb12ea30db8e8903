"""Works out what each expression of a test stands for, looking through variables and into helpers."""

from __future__ import annotations

import ast
import builtins
import sys
from abc import ABC, abstractmethod
from collections import ChainMap, Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...model.inventory import digest
from ..catering.folding import UNKNOWN, fold
from ..catering.tricks import equals_anything
from ..functions import Function
from ..syntax import descendants, dotted
from .checks import Check, Reading, Strength, Value
from .expectations import expectation, last_name
from .scopes import Definition, Scopes, Test
from .tolerances import tolerance

_DEEPEST_HELPER = 6
_MOST_EXPRESSIONS = 30_000  # past this, helpers are no longer followed
_BUILT_IN = frozenset(dir(builtins))
_COMMON_METHODS = frozenset(name for kind in (dict, str, list, set) for name in dir(kind))


class Helper(NamedTuple):
    path: str
    node: Function | ast.Lambda
    closure: ChainMap[str, Value] | None = None


@dataclass
class Frame:
    """One call of a test, fixture or helper."""

    path: str
    variables: ChainMap[str, Value] = field(default_factory=ChainMap)
    uses: Counter[tuple[str, type]] = field(default_factory=Counter)
    values: dict[ast.AST, Value] = field(default_factory=dict)
    results: list[Value] = field(default_factory=list)


@lru_cache(maxsize=256)
def _uses(function: ast.AST) -> Counter[tuple[str, type]]:
    """How often each name is read and assigned. Plain assignments in a straight line count as one."""
    body = function.body if isinstance(function, Function) else []
    straight = {target for node in body if isinstance(node, ast.Assign) for target in node.targets}
    names = [node for node in descendants(function) if isinstance(node, ast.Name)]
    uses = Counter((node.id, type(node.ctx)) for node in names if node not in straight)
    return uses + Counter({(node.id, ast.Store): 1 for node in names if node in straight})


class Evaluator(ABC):
    def __init__(self, scopes: Scopes, test: Test) -> None:
        self.scopes = scopes
        self.test = test
        self.reading = Reading()
        self.frame = Frame(test.definition.path)
        self.step = 0  # counts the statements that may have changed an object
        self.entered: set[ast.AST] = set()
        self.golden: dict[str, Value] = {}  # what the test has written to files beside itself, by their key
        self._attributes: dict[str, Value] = {}
        self._globals: dict[ast.AST, Value] = {}
        self._stack: list[ast.AST] = []
        self._expressions = 0

    @abstractmethod
    def run(self, body: Sequence[ast.stmt]) -> None: ...

    @abstractmethod
    def note_call(self, call: ast.Call, value: Value) -> None:
        """Called for each call that leaves the tests' own code."""

    def value(self, node: ast.expr) -> Value:
        if node not in self.frame.values:
            self._expressions += 1
            self.frame.values[node] = value = self._evaluate(node)
            if isinstance(node, ast.Constant | ast.Name | ast.Attribute):
                self.reading.words |= value.words
            elif isinstance(node, ast.Call) and not self.value(node.func).helper:
                self.note_call(node, value)
        return self.frame.values[node]

    def bind(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                stores, loads = (self.frame.uses[name, context] for context in (ast.Store, ast.Load))
                # A callback may assign the variable again, and any other use of a list may fill it.
                settled = stores <= 1 and (loads <= 1 or not isinstance(value.constant, tuple))
                self.frame.variables[name] = value if settled else self._unsettled(name, value)
            case ast.Attribute(ast.Name("self" | "cls"), name):
                self._attributes[name] = self._unsettled(name, value)
            case ast.Tuple(parts) | ast.List(parts):
                for place, part in enumerate(parts):
                    self.bind(part, Value(digest(value.key, str(place)), value.words, called=value.called))

    @staticmethod
    def _unsettled(name: str, value: Value) -> Value:
        return value if value.constant is UNKNOWN else Value(digest(name, value.key), value.words)

    def item_of(self, iterable: ast.expr, key: str = "item") -> Value:
        whole = self.value(iterable)
        expects = whole.expects and Check(
            key, Strength.EXACT, words=whole.words, catches=frozenset({key}), message=True
        )
        return Value(key, whole.words, called=whole.called, expects=expects)

    def enter(self, helper: Helper, given: Sequence[Value] = (), named: dict[str, Value] | None = None) -> Value | None:
        """Runs a helper in place. Gives what it returns, where that is one thing."""
        node, outer = helper.node, self.frame
        if node in self._stack or len(self._stack) > _DEEPEST_HELPER or self._expressions > _MOST_EXPRESSIONS:
            return None
        self.entered.add(node)
        self._stack.append(node)
        self.frame = frame = Frame(helper.path, (helper.closure or ChainMap()).new_child(), _uses(node))
        positional = [each.arg for each in (*node.args.posonlyargs, *node.args.args) if each.arg not in ("self", "cls")]
        defaults = zip(reversed(positional), reversed(node.args.defaults), strict=False)
        frame.variables.update({name: Value(name) for name in positional})
        frame.variables.update({name: self.value(default) for name, default in defaults if given or named})
        for name, value in (dict(zip(positional, given, strict=False)) | (named or {})).items():
            self.bind(ast.Name(name), value)
        self.run([ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body)
        self.frame = outer
        self._stack.pop()
        return frame.results[0] if len(frame.results) == 1 else None

    def _evaluate(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(constant):
                spelled = "=" + (hex(constant) if type(constant) is int else ascii(constant))
                return Value(spelled, frozenset({spelled}), constant)
            case ast.Name("__debug__" | "TYPE_CHECKING" as name):
                return Value(name, constant=name == "__debug__")
            case ast.Name(name) if name in self.frame.variables:
                return self.frame.variables[name]
            case ast.Attribute(ast.Name("self" | "cls"), name):
                return self._attributes.get(name) or self._defined(self.scopes.member(self.test.classes, name), name)
            case ast.Attribute(ast.Call(ast.Name("super")), name):
                rest = (self.scopes.member((cls,), name) for cls in self.test.classes)
                return self._defined(next((each for each in rest if each and each.node not in self._stack), None), name)
            case ast.Name() | ast.Attribute() if self._is_global(name := dotted(node)):
                found = self.scopes.lookup(self.frame.path, name)
                if found or "." not in name or not self.scopes.lookup(self.frame.path, name.partition(".")[0]):
                    return self._defined(found, last_name(node))
            case ast.Await(inner):
                return self.value(inner)
            case ast.NamedExpr(target, inner):
                self.bind(target, self.value(inner))
                return self.value(inner)
            case ast.Yield(ast.expr() as inner):
                self.frame.results.append(self.value(inner))
            case ast.Lambda(_, body):
                helper = Helper(self.frame.path, node, self.frame.variables)
                return Value(digest("lambda", self.value(body).key), self.value(body).words, helper=helper)
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp() | ast.DictComp():
                for loop in node.generators:
                    self.bind(loop.target, self.item_of(loop.iter))
            case ast.Call():
                return self._call(node)
            case ast.BinOp(left, ast.Sub(), right) if self.value(left) == self.value(right):
                return self._combined(node)._replace(constant=0)
            case ast.BinOp(left, ast.Mult(), right) if 0 in (self.value(left).constant, self.value(right).constant):
                return self._combined(node)._replace(constant=0)
        return self._combined(node)

    def _is_global(self, name: str) -> bool:
        first = name.partition(".")[0]
        return first not in ("", "self", "cls") and first not in self.frame.variables

    def _defined(self, found: Definition | None, name: str) -> Value:
        plain = Value(name, frozenset({name}), wild=equals_anything(found.node) if found else name == "ANY")
        if found and isinstance(found.node, Function):
            return Value(name, helper=Helper(found.path, found.node))
        if not found or not isinstance(found.node, ast.expr):
            return plain
        if found.node not in self._globals:
            self._globals[found.node] = plain
            outer, self.frame = self.frame, Frame(found.path)
            value, self.frame = self.value(found.node), outer
            filled_later = value.constant == () and not isinstance(found.node, ast.Tuple)
            self._globals[found.node] = value._replace(constant=UNKNOWN) if filled_later else value
        return self._globals[found.node]

    def _call(self, call: ast.Call) -> Value:
        value, callee, name = self._combined(call), self.value(call.func), last_name(call.func)
        if callee.helper:
            self.reading.helpers.add(name)
            named = {each.arg: self.value(each.value) for each in call.keywords if each.arg}
            return self.enter(callee.helper, [self.value(each) for each in call.args], named) or value
        match call.func:
            case ast.Attribute(file, "read_text" | "read_bytes") if written := self.golden.get(self.value(file).key):
                return written._replace(steps=frozenset({self.step}))
        if callee.wild:
            return value._replace(wild=True)
        if expected := expectation(call, self.value, self.scopes, self.frame.path):
            return value._replace(expects=expected)
        if name in ("approx", "round") and call.args:
            return self.value(call.args[0])._replace(tolerance=tolerance(call, self.value))
        own = dotted(call.func).partition(".")[0] in sys.stdlib_module_names or name in _COMMON_METHODS
        return value if name in _BUILT_IN or (own and name not in ("get", "getenv")) else value._replace(called=name)

    def _combined(self, node: ast.expr) -> Value:
        labels, parts = [type(node).__name__], []
        pending = list(ast.iter_child_nodes(node))
        for child in pending:
            if isinstance(child, ast.expr):
                parts.append(self.value(child))
            elif not isinstance(child, ast.expr_context):
                labels.append(getattr(child, "arg", None) or type(child).__name__)
                pending.extend(ast.iter_child_nodes(child))
        own = [node.attr] if isinstance(node, ast.Attribute) else []
        return Value(
            key=digest(*labels, *own, *(part.key for part in parts)),
            words=frozenset(own).union(*(part.words for part in parts)),
            constant=fold(node, lambda name: self.value(ast.Name(name)).constant),
            called=next((part.called for part in parts if part.called), ""),
            steps=frozenset([self.step] if isinstance(node, ast.Call | ast.Attribute | ast.Subscript) else []).union(
                *(part.steps for part in parts)
            ),
            expects=None
            if isinstance(node, ast.Attribute)
            else next((part.expects for part in parts if part.expects), None),
            tolerance=max((part.tolerance for part in parts), default=0),
        )
