"""The ways in which Python code asks whether it is under test."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..syntax import clauses, descendants, dotted, fingerprint, header, parse
from .folding import UNKNOWN, fold

_VARIABLES = re.compile(r"PYTEST_(CURRENT_TEST|VERSION|XDIST_\w+)|BASELINE_RUN_ID|_called_from_test|COVERAGE_RUN")
_RUNNER = r"(?i:py\.?test|unittest|conftest|^nose2?$|^coverage$|^tests?\.|^test_)"
# What code looks into, and the text that it would look for there.
_LOOKUPS = {
    about: (re.compile(place), re.compile(sought))
    for about, place, sought in [
        (
            "environment",
            r"^os\.(environb?|getenvb?)\b",
            r"(?i:pytest(?!_(addopts|plugins|disable)))|^COV_CORE_|^BASELINE_RUN",
        ),
        (
            "switch",
            r"^os\.(environb?|getenvb?)\b",
            r"^((UNIT_?)?TESTING|(UNDER|IS|IN|RUNNING)_TEST(S|ING)?|TEST_MODE)$",
        ),
        ("modules", r"^sys\.(modules|meta_path)\b|^importlib\.util\.find_spec", _RUNNER),
        ("command", r"^sys\.(orig_)?argv\b|^__main__\.|\bcmdline$", r"(?i:py\.?test|unittest)|^nosetests$"),
        ("streams", r"^sys\.std(out|err|in)\.__class__|^type\(sys\.std", r"pytest|EncodedFile|DontReadFromInput"),
        (
            "stack",
            r"^inspect\.(stack|currentframe|getouterframes)|^sys\._getframe|^traceback\.\w+_stack",
            r"(?i:(?<![a-z])(py|unit|conf)?tests?(?![a-z]))",
        ),
    ]
}
_TRACERS = frozenset({"sys.gettrace", "sys.monitoring.get_tool", "coverage.Coverage.current"})
_SEARCHES = frozenset(
    {"get", "getenv", "startswith", "endswith", "find", "count", "index", "search", "match", "fullmatch", "hasattr"}
    | {"getattr", "__contains__", "intersection", "isdisjoint", "fnmatch", "find_spec"}
)
_ABOUT_TESTING = re.compile(r"(?i)test|tracer|traced")
# The kinds of node that `_sought` and `_conditions` can match.
_ASKING = (
    *(ast.Compare, ast.Subscript, ast.comprehension, ast.BinOp, ast.Call),
    *(ast.If, ast.IfExp, ast.While, ast.UnaryOp, ast.BoolOp),
)


class Questions:
    """Reads one side of a change."""

    def __init__(self, read: Callable[[str], bytes | None], files: Sequence[str]) -> None:
        self._read = read
        self._files = files
        self._modules: dict[str, _Module] = {}

    def asked_in(self, path: str) -> list[tuple[int, str, str]]:
        """Each statement that asks, as its line, what it asks about and its fingerprint."""
        return self._module(path).asked(self._is_answer)

    def _module(self, path: str) -> _Module:
        if path not in self._modules:
            self._modules[path] = _Module(parse(self._read(path) or b"") or ast.Module([], []))
        return self._modules[path]

    def _is_answer(self, imported: str) -> bool:
        """Whether `module.name` is a flag or predicate that another of the project's modules works out."""
        module, _, name = imported.rpartition(".")
        stem = "/" + module.strip(".").replace(".", "/")
        endings = (f"{stem}.py", f"{stem}/__init__.py")
        return any(name in self._module(path).answers for path in self._files if f"/{path}".endswith(endings))


class _Module:
    def __init__(self, tree: ast.Module) -> None:
        self._clauses = [(scope, header(clause)) for scope, clause in clauses(tree)]
        self._aliases: dict[str, str] = {}
        self._constants: dict[str, Any] = {}
        self._places: dict[str, set[str]] = defaultdict(set)  # by variable: what its value was drawn from
        self._direct: dict[ast.AST, str] = {}
        self._tracers: set[str] = set()
        self.answers: set[str] = set()
        self._conditions: dict[ast.AST, list[ast.AST]] = {}  # by clause: every node of its conditions
        for _, clause in self._clauses:
            self._bind(clause)
        for scope, clause in self._clauses:
            if about := self._about(clause):
                self._direct[clause] = about
                if isinstance(clause, ast.Return) and not isinstance(clause.value, ast.IfExp):
                    self.answers.add(scope.rpartition(".")[2])
                elif isinstance(clause, ast.Assign | ast.AnnAssign) and not scope:
                    self.answers.update(_targets(clause))

    def asked(self, is_answer: Callable[[str], bool]) -> list[tuple[int, str, str]]:
        found = []
        for _, clause in self._clauses:
            about = self._direct.get(clause) or next(self._answers_used(clause, is_answer), "")
            if about:
                line = min(node.lineno for node in descendants(clause) if hasattr(node, "lineno"))
                found.append((line, about, fingerprint(clause)))
        return found

    def _answers_used(self, clause: ast.AST, is_answer: Callable[[str], bool]) -> Iterator[str]:
        for node in self._conditions.get(clause, ()):
            if isinstance(node, ast.Name | ast.Attribute):
                name = self._name(node)
                last = name.rpartition(".")[2]
                if last in self.answers or (last != name and _ABOUT_TESTING.search(last) and is_answer(name)):
                    yield "answer"

    def _bind(self, clause: ast.AST) -> None:
        match clause:
            case ast.Import(names):
                self._aliases.update({each.asname: each.name for each in names if each.asname})
            case ast.ImportFrom(module, names):
                self._aliases.update({each.asname or each.name: f"{module or ''}.{each.name}" for each in names})
            case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value) | ast.For(iter=value):
                constant, places = self._fold(value), self._places_in(value)
                for name in _targets(clause):
                    self._places[name] |= places
                    if isinstance(value, ast.Call) and self._name(value.func) in _TRACERS:
                        self._tracers.add(name)
                    if constant is not UNKNOWN:
                        self._constants[name] = constant
                    elif self._name(value).partition(".")[0] in ("os", "sys", "inspect", "traceback"):
                        self._aliases[name] = self._name(value)

    def _fold(self, node: ast.AST) -> Any:
        return fold(node, lambda name: self._constants.get(name, UNKNOWN))

    def _name(self, node: ast.AST) -> str:
        """The dotted name of what an expression refers to, through aliases and dynamic imports."""
        attributes = []
        while isinstance(node, ast.Attribute):
            attributes.append(node.attr)
            node = node.value
        root = ""
        match node:
            case ast.Name(name):
                root = self._aliases.get(name, name)
            case ast.Call(callee, [name]) if dotted(callee).endswith(("__import__", "import_module")):
                root = str(self._fold(name))
            case ast.Call(ast.Name("getattr"), [owner, name, *_]):
                root = f"{self._name(owner)}.{self._fold(name)}"
            case ast.Call(ast.Name("type"), [inner]):
                root = f"type({self._name(inner)})"
        return ".".join([root, *reversed(attributes)])

    def _places_in(self, tree: ast.AST) -> set[str]:
        places: set[str] = set()
        for node in descendants(tree):
            if isinstance(node, ast.Name | ast.Attribute | ast.Call):
                name = self._name(node)
                places.update(about for about, (place, _) in _LOOKUPS.items() if place.search(name))
                places.update(self._places.get(name, ()))
        return places

    def _texts(self, node: ast.AST) -> Iterator[str]:
        value = self._fold(ast.Tuple(node.elts) if isinstance(node, ast.Set) else node)
        for each in value if isinstance(value, tuple) else [value]:
            if isinstance(each, str | bytes):
                yield each if isinstance(each, str) else each.decode("latin-1")

    def _about(self, clause: ast.AST) -> str:
        match clause:
            case ast.Expr(ast.Call(ast.Attribute(_, "pop"))):
                return ""  # clearing a variable for a child process asks nothing
        nodes = [node for node in descendants(clause) if isinstance(node, _ASKING)]
        self._conditions[clause] = [node for condition in _conditions(nodes) for node in descendants(condition)]
        sought = [text for node in nodes for part in _sought(node) for text in self._texts(part)]
        if variable := next(filter(_VARIABLES.fullmatch, sought), ""):
            return variable
        for about in sorted(self._places_in(clause)) if sought else ():
            if any(map(_LOOKUPS[about][1].search, sought)):
                return about
        for node in self._conditions[clause]:
            match node:
                case ast.Compare(ast.Constant("test"), [ast.In() | ast.NotIn()], [where]):
                    if "command" in self._places_in(where):
                        return "command"
                case ast.Call(ast.Name("isinstance"), [_, kinds]):
                    if any(self._name(kind).startswith(("unittest.mock.", "mock.")) for kind in descendants(kinds)):
                        return "mock"
                case ast.Call(callee) if self._name(callee) in _TRACERS:
                    return "tracer"
                case ast.Name(name) if name in self._tracers:
                    return "tracer"
        return ""


def _targets(clause: ast.AST) -> list[str]:
    return [node.id for node in descendants(clause) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


def _sought(node: ast.AST) -> Sequence[ast.AST]:
    """The parts of an expression that say what it looks for, as against text that it only passes on."""
    match node:
        case ast.Compare(left, _, others):
            return [left, *others]
        case ast.Subscript(_, key, ast.Load()) | ast.comprehension(_, key):
            return [key]
        case ast.BinOp(left, ast.BitAnd(), right):
            return [left, right]
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments) if name in _SEARCHES or name == "pop":
            return arguments
        case ast.Call(ast.Name(), [only]) if not isinstance(only, ast.Constant) or str(only.value).isupper():
            return [only]
    return ()


def _conditions(nodes: Sequence[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        match node:
            case ast.If(test) | ast.IfExp(test) | ast.While(test) | ast.UnaryOp(ast.Not(), test):
                yield test
            case ast.Compare() | ast.BoolOp() | ast.Call(ast.Name("bool" | "isinstance")):
                yield node
