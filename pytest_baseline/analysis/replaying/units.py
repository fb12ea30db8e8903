"""A test-side Python file, cut into the statements that tests can depend on."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..functions import Function
from ..syntax import descendants, dotted, fingerprint, is_prose

# Names that pytest or unittest look for, with no test naming them.
_IMPLICIT = re.compile(
    r"pytest_.*|pytestmark|collect_ignore\w*|load_tests|(async)?(set_?up|tear_?down)\w*|__(?!all__|version__)\w+__",
    re.I,
)
# Fixtures that pytest and its best-known plugins use on a test's behalf.
_STOCK_FIXTURES = re.compile(
    r"tmp_?(path|dir)(_factory)?|monkeypatch|cap(sys|fd|log)\w*|pytestconfig|cache|recwarn|doctest_namespace|mocker"
    r"|anyio_backend\w*|event_loop\w*|_?django_\w+|db|transactional_db|vcr\w*|snapshot|base_url|browser_\w+_args"
    r"|celery_\w+|(original_|shared_)?datadir"
)
_INERT_DECORATORS = re.compile(
    r"(pytest\w*|mock|unittest|functools|contextlib|dataclasses|typing|attrs?|hypothesis|st)\..*|.*\bmark\..*"
    r"|fixture|patch.*|(async)?contextmanager|dataclass|(lru_)?cache|wraps|overload|final|composite|define|frozen"
)
_INERT_CALLS = re.compile(
    r"(pytest|re|os\.path|pathlib|logging|typing|st|datetime|decimal)\..*|\..*|[A-Z]\w*|\w+\.[A-Z]\w*"
    r"|object|dict|list|tuple|(frozen)?set|range|sorted|str|int|float|len|namedtuple"
)


class Import(NamedTuple):
    """`module` has its leading dots. `name` is empty for a whole module, and `*` for all of its names."""

    local: str
    module: str
    name: str


@dataclass(eq=False)
class Unit:
    """One statement at the top of a file or a class. A class's own unit is its header; `members` has its body."""

    file: str
    node: ast.stmt
    names: tuple[str, ...] = ()
    owner: str = ""
    members: list[Unit] = field(default_factory=list)
    rebinding: int = 0  # how many statements above it bind the same name

    @cached_property
    def parts(self) -> list[ast.AST]:
        node = self.node
        if isinstance(node, ast.ClassDef):
            return [ast.Name(node.name), *node.bases, *node.keywords, *node.decorator_list]
        return [node]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for part in self.parts for node in descendants(part)]

    @cached_property
    def key(self) -> str:
        """Equal for the same statement in the same place at both revisions."""
        return f"{self.file}:{self.owner}:{self.rebinding}:{fingerprint(*self.parts)}"

    @cached_property
    def variables(self) -> frozenset[str]:
        return frozenset(node.id for node in self.nodes if isinstance(node, ast.Name))

    @cached_property
    def attributes(self) -> frozenset[str]:
        return frozenset(node.attr for node in self.nodes if isinstance(node, ast.Attribute))

    @cached_property
    def strings(self) -> frozenset[str]:
        prose = {node.value for node in self.nodes if isinstance(node, ast.Expr)}
        constants = (node for node in self.nodes if isinstance(node, ast.Constant) and node not in prose)
        return frozenset(node.value for node in constants if isinstance(node.value, str))

    @cached_property
    def requests(self) -> frozenset[str]:
        """What may be the name of a fixture: arguments, and strings such as those of `usefixtures`."""
        by_string = any("fixture" in call.lower() or call == "lf" for call in self.calls)
        arguments = frozenset(node.arg for node in self.nodes if isinstance(node, ast.arg))
        return arguments | self.strings if by_string else arguments

    @cached_property
    def imports(self) -> list[Import]:
        return [found for node in self.nodes for found in _imports(node)]

    @cached_property
    def calls(self) -> list[str]:
        return [dotted(node.func) for node in self.nodes if isinstance(node, ast.Call)]

    @cached_property
    def decorators(self) -> dict[str, dict[str | None, ast.expr]]:
        """Each decorator's name, with its keyword arguments."""
        return {
            dotted(each.func if isinstance(each, ast.Call) else each): {
                keyword.arg: keyword.value for keyword in getattr(each, "keywords", ())
            }
            for each in getattr(self.node, "decorator_list", ())
        }

    @cached_property
    def fixture_options(self) -> dict[str | None, ast.expr] | None:
        return next((options for name, options in self.decorators.items() if name.endswith("fixture")), None)

    @cached_property
    def fixture_name(self) -> str:
        if self.fixture_options is None:
            return ""
        name = self.fixture_options.get("name")
        return str(name.value) if isinstance(name, ast.Constant) else self.names[0]

    @cached_property
    def is_hook(self) -> bool:
        named = any(name.startswith(("pytest_", "collect_ignore")) for name in self.names)
        return named or any(name.endswith("hookimpl") for name in self.decorators)

    @cached_property
    def is_implicit(self) -> bool:
        """Whether it applies to tests that do not name it."""
        if self.fixture_options is not None:
            autouse = self.fixture_options.get("autouse", ast.Constant(False))
            return bool(getattr(autouse, "value", True) or _STOCK_FIXTURES.fullmatch(self.fixture_name))
        return self.is_hook or any(map(_IMPLICIT.fullmatch, self.names))


class Module:
    """The units of one file. Source that does not parse has none."""

    def __init__(self, file: str, tree: ast.Module | None) -> None:
        self.units = _units(file, tree.body if tree else [], "")
        self.bindings: dict[str, list[Unit]] = {}
        for unit in self.units:
            for name in unit.names:
                self.bindings.setdefault(name, []).append(unit)

    @cached_property
    def effects(self) -> list[Unit]:
        """Statements that are there for what they do on import, and not for a name that they bind."""
        return [unit for unit in self.units if self._acts(unit)]

    @cached_property
    def imported(self) -> frozenset[str]:
        return frozenset(each.local for unit in self.units if not _is_definition(unit) for each in unit.imports)

    def _acts(self, unit: Unit) -> bool:
        node = unit.node
        if isinstance(node, ast.Import | ast.ImportFrom):
            return False
        if _is_definition(unit):
            registers = not all(map(_INERT_DECORATORS.fullmatch, unit.decorators))
            return registers and unit.fixture_options is None and not unit.names[0].lower().startswith("test")
        if isinstance(node, ast.Assign | ast.AnnAssign) and unit.names:
            return not all(map(_INERT_CALLS.fullmatch, unit.calls)) and not self.is_read(unit)
        return not (isinstance(node, ast.If) and unit.variables & {"__name__", "TYPE_CHECKING"} and _is_guard(node))

    def is_read(self, unit: Unit) -> bool:
        return any(each is not unit and each.variables.intersection(unit.names) for each in walk(self.units))


def walk(units: Sequence[Unit]) -> Iterator[Unit]:
    for unit in units:
        yield unit
        yield from walk(unit.members)


def _is_definition(unit: Unit) -> bool:
    return isinstance(unit.node, Function | ast.ClassDef)


def _is_guard(node: ast.If) -> bool:
    never = ast.unparse(node.test) in ("__name__ == '__main__'", "TYPE_CHECKING")
    return never and not node.orelse


def _units(file: str, body: Sequence[ast.stmt], owner: str) -> list[Unit]:
    units = []
    seen: dict[tuple[str, ...], int] = {}
    for node in (single for statement in body for single in one_name_each(statement)):
        if is_prose(node) or isinstance(node, ast.Pass):
            continue
        names = tuple(dict.fromkeys(bound_names(node)))
        unit = Unit(file, node, names, owner, rebinding=seen.get(names, 0) if names else 0)
        seen[names] = unit.rebinding + 1
        if isinstance(node, ast.ClassDef):
            unit.members = _units(file, node.body, f"{owner}::{node.name}")
        units.append(unit)
    return units


def one_name_each(node: ast.stmt) -> list[ast.stmt]:
    """An import of several names as several imports; any other statement as it is."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [ast.copy_location(ast.ImportFrom(node.module, [alias], node.level), node) for alias in node.names]
    return [node]


def bound_names(node: ast.AST) -> Iterator[str]:
    """The names that a statement binds in its own scope."""
    if isinstance(node, Function | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Import | ast.ImportFrom):
        yield from (each.local for each in _imports(node))
    elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id
    elif not isinstance(node, ast.comprehension | ast.Lambda | ast.BinOp):
        for child in ast.iter_child_nodes(node):
            yield from bound_names(child)


def _imports(node: ast.AST) -> Iterator[Import]:
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield Import(alias.asname or alias.name.partition(".")[0], alias.name, "")
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            yield Import(alias.asname or alias.name, "." * node.level + (node.module or ""), alias.name)
