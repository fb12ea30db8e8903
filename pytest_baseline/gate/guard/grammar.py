"""The parser for the shell's syntax."""

from __future__ import annotations

from importlib.machinery import PathFinder

from ...model.errors import GateError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from tree_sitter import Parser


def _compiled_part(package: str) -> ModuleType:
    """Without the package's `__init__`, whose imports take longer than the whole answer may."""
    outer = PathFinder.find_spec(package)
    spec = outer and PathFinder.find_spec(f"{package}._binding", outer.submodule_search_locations)
    if not (spec and spec.loader and (module := spec.loader.create_module(spec))):
        raise GateError(f"{package} cannot be loaded; install pytest-baseline again, with its dependencies")
    spec.loader.exec_module(module)
    return module


_TREE_SITTER = _compiled_part("tree_sitter")
PARSER: Parser = _TREE_SITTER.Parser(_TREE_SITTER.Language(_compiled_part("tree_sitter_bash").language()))
