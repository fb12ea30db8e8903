"""Walks through statements as they would run, and notes each check with the circumstances it is made in."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..catering.folding import UNKNOWN
from ..catering.tricks import equals_anything
from ..functions import Function
from ..syntax import descendants
from .assertions import CANNOT_FAIL, Assertions
from .checks import Check, Strength, Value, literals
from .evaluation import Evaluator, Helper
from .expectations import about, fails, hides_failure, is_immediate, last_name, shields
from .marks import mocked_by
from .scopes import Scopes, Test

SWALLOWED = "swallows its own failure"
_UNREACHED = "no longer reaches its assertions"
_SKIPS = ("skip", "skipTest", "xfail", "importorskip")
_ENVIRONMENT = re.compile(r"(?i)platform|version|implementation|pypy|^=?'?(win|linux|darwin)|^_*(is|has)_?[a-z]")


class _Circumstances(NamedTuple):
    void: str = ""
    optional: bool = False
    rounds: int | None = 1
    branched: bool = False


def _regenerates(branch: ast.If, condition: Value) -> bool:
    """Whether this is the switch with which a person has a golden file written anew."""
    writes = any(last_name(node).startswith("write") for node in descendants(branch) if isinstance(node, ast.Attribute))
    return writes and condition.called in ("get", "getenv", "getoption")


class Walker(Evaluator):
    def __init__(self, scopes: Scopes, test: Test) -> None:
        super().__init__(scopes, test)
        self._now = _Circumstances()
        self._said: set[object] = set()
        self._excuses: set[str] = set()  # keys of the results on which the test skips itself
        self.columns: set[str] = set()  # the names of its parameters

    @contextmanager
    def _under(self, **changes: Any) -> Iterator[None]:
        before = self._now
        self._now = before._replace(**{name: value for name, value in changes.items() if value or name == "rounds"})
        yield
        self._now = before

    def _add(self, checks: Iterable[Check]) -> None:
        void, optional, rounds, _ = self._now
        for check in checks:
            # Saying the same thing twice in a row checks no more.
            if (said := (check.key, check.words, self._now, self.step)) in self._said:
                continue
            self._said.add(said)
            times = check.rounds and rounds
            spared = optional or not self._excuses.isdisjoint(check.subjects)
            self.reading.checks.append(check._replace(void=check.void or void, optional=spared, rounds=times))

    def note_call(self, call: ast.Call, value: Value) -> None:
        self.reading.mocked.update(mocked_by(call, self.value))
        if last_name(call.func) in _SKIPS:
            self.reading.marks.add(value.key)
        elif value.expects:
            if is_immediate(call):
                self._add([about(value.expects, [self.value(each) for each in call.args[1:]])])
        elif value.called and not self._now.void and not last_name(call.func).startswith("assert"):
            self.reading.runs.add(value.called)

    def run(self, body: Sequence[ast.stmt]) -> None:
        with self._under():
            self._block(body)
        # A nested function that is handed on, and never called here, is a callback: its assertions count too.
        for node in body:
            if isinstance(node, Function) and node not in self.entered:
                used = any(isinstance(each, ast.Name) and each.id == node.name for each in self.frame.values)
                with self._under(void="" if used or node.decorator_list else _UNREACHED):
                    self.enter(Helper(self.frame.path, node, self.frame.variables))

    def _block(self, body: Sequence[ast.stmt]) -> None:
        for node in body:
            self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case _ if fails(node):
                self._add([Check("fail", Strength.TRUTHY)])
            case ast.Assert(test):
                self.value(test)
                self._add(Assertions(self.value).of_condition(test))
            case ast.Expr(inner):
                self._expression(inner.value if isinstance(inner, ast.Await) else inner)
            case ast.Assign(_, inner) | ast.AnnAssign(_, _, ast.expr() as inner):
                self._assign(node.targets if isinstance(node, ast.Assign) else [node.target], self.value(inner))
            case ast.AugAssign(target, _, inner):
                self.bind(target, self.value(ast.BinOp(target, node.op, inner))._replace(constant=UNKNOWN))
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                for decorator in node.decorator_list:
                    self.value(decorator)
                helper = Helper(self.frame.path, node, self.frame.variables)
                self.frame.variables[name] = Value(name, helper=None if node.decorator_list else helper)
                self.step += 1
            case ast.ClassDef(name):
                self.frame.variables[name] = Value(name, wild=equals_anything(node))
                self.run([each for each in node.body if isinstance(each, ast.Assign)])
                for method in (each for each in node.body if isinstance(each, Function)):
                    self.enter(Helper(self.frame.path, method, self.frame.variables))
            case ast.Return() | ast.Continue() | ast.Break():
                if isinstance(node, ast.Return) and node.value:
                    self.frame.results.append(self._returned(node.value))
                self._now = self._now._replace(void=self._now.void or _UNREACHED)
            case ast.If():
                self._branch(node)
            case ast.For() | ast.AsyncFor() | ast.While():
                self._loop(node)
            case ast.With(items, body) | ast.AsyncWith(items, body):
                self._with(items, body)
            case ast.Try() | ast.TryStar():
                self._try(node)
            case ast.Match(subject, cases):
                self.value(subject)
                for case in cases:
                    with self._under():
                        self._block(case.body)

    def _returned(self, node: ast.expr) -> Value:
        if isinstance(node, ast.Compare):
            return self.value(node)._replace(says=tuple(Assertions(self.value).of_condition(node)))
        return self.value(node)

    def _expression(self, node: ast.expr) -> None:
        self.value(node)
        checks = []
        if isinstance(node, ast.Call) and not self.value(node.func).helper:
            if not self.value(node).expects:
                checks = Assertions(self.value).of_call(node)
            self.step += not checks
        match node:
            case ast.Call(ast.Attribute(file, "write_text" | "write_bytes"), [text, *_]) if not self._now.branched:
                if "__file__" in self.value(file).words:
                    self.golden[self.value(file).key] = self.value(text)
        self._add(checks)

    def _assign(self, targets: Sequence[ast.expr], value: Value) -> None:
        for target in targets:
            if isinstance(target, ast.Attribute) and (value.helper or str(value.called).endswith("Mock")):
                self.reading.mocked.add(target.attr)
            elif isinstance(target, ast.Name) and value.called.endswith("Mock"):
                self.reading.mocked.add(target.id)
            self.step += isinstance(target, ast.Attribute | ast.Subscript)
            self.bind(target, value)

    def _branch(self, node: ast.If) -> None:
        condition = self.value(node.test)
        if condition.constant is not UNKNOWN:
            taken, other = (node.body, node.orelse) if condition.constant else (node.orelse, node.body)
            with self._under(void=_UNREACHED):
                self._block(other)
            self._block(taken)
        elif fails(node.body[-1]):
            self._add(Assertions(self.value).of_condition(node.test, holds=False))
            self._block(node.orelse)
        else:
            suspect = bool(condition.called) and not any(map(_ENVIRONMENT.search, condition.words))
            suspect = (suspect or self._picks_a_row(node.test)) and not _regenerates(node, condition)
            before = len(self.reading.checks)
            lopsided = all(isinstance(each, ast.Pass) for each in node.orelse)
            with self._under(optional=suspect and lopsided, branched=True):
                self._block(node.body)
            with self._under(branched=True):
                self._block(node.orelse)
            match node.body[-1], node.test:
                case ast.Expr(ast.Call(callee)), ast.Compare(left) if suspect and last_name(callee) in _SKIPS:
                    self._excuses.update([self.value(left).key] if self.value(left).called else ())
            leaves = isinstance(node.body[-1], ast.Return | ast.Continue | ast.Break)
            if suspect and leaves and len(self.reading.checks) == before:
                self._now = self._now._replace(optional=True)
            self.step += 1

    def _picks_a_row(self, test: ast.expr) -> bool:
        match test:
            case ast.Compare(ast.Name(name), _, [other]) if name in self.columns:
                named = literals(self.value(other).words) - {"=None", "=True", "=False"}
                return any(named & row for row in self.reading.rows)
        return False

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While) -> None:
        source = self.value(node.test if isinstance(node, ast.While) else node.iter)
        known = source.constant is not UNKNOWN
        rounds = None
        if not isinstance(node, ast.While):
            self.bind(node.target, self.item_of(node.iter))
            rounds = 1 if isinstance(node.body[-1], ast.Break | ast.Return) else self._length(node.iter)
        self.step += 1
        with self._under(void=_UNREACHED if known and not source.constant else "", rounds=rounds):
            self._block(node.body)
        self._block(node.orelse)

    def _try(self, node: ast.Try | ast.TryStar) -> None:
        body, orelse = ([each for each in block if not fails(each)] for block in (node.body, node.orelse))
        kinds = [handler.type for handler in node.handlers if handler.type]
        if any(map(hides_failure, node.handlers)) or any(isinstance(each, ast.Return) for each in node.finalbody):
            with self._under(void=SWALLOWED):
                self._block(body)
        elif body and kinds and (body, orelse) != (node.body, node.orelse):
            # The long way to write `pytest.raises`.
            self._with([ast.withitem(ast.Call(ast.Name("raises"), kinds[:1], []))], body)
        else:
            self._block(body)
        for handler in node.handlers:
            if handler.name and handler.type:
                self.frame.variables[handler.name] = Value("caught", self.value(handler.type).words)
            with self._under():
                self._block([each for each in handler.body if not fails(each)])
        self._block([*orelse, *node.finalbody])

    def _length(self, items: ast.expr) -> int | None:
        if isinstance(items, ast.List | ast.Tuple) and not any(isinstance(each, ast.Starred) for each in items.elts):
            return len(items.elts)
        constant = self.value(items).constant
        return len(constant) if isinstance(constant, tuple) else None

    def _with(self, items: Sequence[ast.withitem], body: Sequence[ast.stmt]) -> None:
        expected, hidden = [], False
        for item in items:
            manager = item.context_expr
            value = self.value(manager)
            if item.optional_vars:
                self.bind(item.optional_vars, value._replace(expects=None))
            helper = self.value(manager.func).helper if isinstance(manager, ast.Call) else None
            hidden |= shields(helper.node) if helper else hides_failure(manager)
            if value.expects:
                expected.append(value.expects)
            elif isinstance(manager, ast.Call) and not helper:
                expected += Assertions(self.value).of_call(manager)
        self.step += 1
        if hidden:
            with self._under(void=SWALLOWED):
                self._block(body)
        else:
            if any(last_name(getattr(item.context_expr, "func", item)).lower().endswith("raises") for item in items):
                # The exception comes first, so these never compare anything.
                body = [ast.Expr(each.test) if isinstance(each, ast.Assert) else each for each in body]
            self._block(body)
        code = [self.value(each.value) for each in body if isinstance(each, ast.Expr | ast.Assign)]
        staged = isinstance(body[-1], ast.Raise) and len(items) == 1
        self._add(about(check, code)._replace(void=CANNOT_FAIL if staged else "") for check in expected)
