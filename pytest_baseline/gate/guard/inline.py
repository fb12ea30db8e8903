"""Python and JavaScript that are written out in the command. Only plain calls on plain names are recognised."""

from __future__ import annotations

import ast
import os
import re
import warnings

from . import files, programs
from .arguments import Arguments
from .position import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .shell import Shell

_NODE_CALLS = r"""\b(writeFile|appendFile|unlink|rm)(?:Sync)?\(\s*['"`]([^'"`]+)"""
_AS_COMMANDS = {
    **dict.fromkeys(("shutil.copy", "shutil.copy2", "shutil.copyfile", "shutil.copytree"), "cp"),
    **dict.fromkeys(("shutil.move", "os.rename", "os.replace"), "mv"),
    **dict.fromkeys(("os.remove", "os.unlink"), "rm"),
}


def follow(program: str, words: list[str], shell: Shell, stdin: str) -> str:
    if program == "node":
        for call, name in re.findall(_NODE_CALLS, "\n".join([*words, stdin])):
            (shell.stakes.wipe if call == "rm" else shell.stakes.change)(name)
        return UNKNOWN
    if "-m" in words and not Arguments(words[: words.index("-m")], "-W -X").operands:
        return programs.follow(words[words.index("-m") + 1 :], shell, stdin)
    given = Arguments(words, "-c -W -X", leading=True)
    if given.has("-c") or given.operands[:1] in ([], ["-"]):
        try:
            with warnings.catch_warnings(action="ignore"):
                module = ast.parse(given.options.get("-c", stdin))
        except (SyntaxError, ValueError):
            return UNKNOWN
        _Script(shell).visit(module)
    return UNKNOWN


class _Script(ast.NodeVisitor):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._names: dict[str, str] = {}

    def visit_Assign(self, node: ast.Assign) -> None:
        self.generic_visit(node)
        self._names |= {name.id: self._text(node.value) for name in node.targets if isinstance(name, ast.Name)}

    def visit_Call(self, node: ast.Call) -> None:
        self.generic_visit(node)
        stakes, given = self._shell.stakes, [*map(self._text, node.args), UNKNOWN, UNKNOWN]
        owner = node.func.value if isinstance(node.func, ast.Attribute) else None
        name = getattr(node.func, "attr", getattr(node.func, "id", ""))
        module = getattr(owner, "id", "")
        if program := _AS_COMMANDS.get(f"{module}.{name}"):
            files.check(program, given[: len(node.args)], stakes, "")
        elif name == "rmtree" and UNKNOWN not in given[0]:
            stakes.wipe(given[0])
        elif name == "open":
            path, mode = (self._text(owner), given[0]) if owner else given[:2]
            mode = next((self._text(word.value) for word in node.keywords if word.arg == "mode"), mode)
            if not set(mode).isdisjoint("wax+"):
                stakes.change(path)
        elif owner and name in ("write_text", "write_bytes", "unlink", "touch", "rename"):
            stakes.change(self._text(owner))
        elif name == "write" and given[0].endswith(".xml"):  # ElementTree's
            stakes.change(given[0])
        elif node.args and (module == "subprocess" or name == "system"):
            if isinstance(words := node.args[0], ast.List | ast.Tuple):
                programs.follow(list(map(self._text, words.elts)), self._shell, "")
            else:
                self._shell.read(given[0])

    def _text(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value=str(text)):
                return text.replace("\0", "")
            case ast.Name(id=name):
                return self._names.get(name, UNKNOWN)
            case ast.BinOp(left=left, op=ast.Div(), right=right):
                return os.path.join(self._text(left), self._text(right))
            case ast.Call(
                func=ast.Name(id="Path" | "str") | ast.Attribute(attr="Path" | "join"), args=[_, *_] as parts
            ):
                return os.path.join(*map(self._text, parts))
        return UNKNOWN
