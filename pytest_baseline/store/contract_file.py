"""A task's contract: a little TOML that people read and edit."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from ..model.errors import GateError
from ..model.task import CONTRACT_NAME, Contract, Criterion
from . import committed
from .toml_keys import Mistake, as_table, as_timeout, key_text, known_keys, loads, value_text

LIMIT = 1_000_000
MOST_CRITERIA = 100
_PATHS = ("allowed", "protected", "tests")
_EVIDENCE = ("tests", "command", "attest")
_ONLY_WITH = {"fails_before": "tests", "timeout": "command"}


def parse(name: str, content: bytes) -> Contract:
    if len(content) > LIMIT:
        raise GateError(f"{name} is over the limit of 1 MB; shorten it")
    committed.refuse_conflict(name, content, "resolve them in an editor")
    lines = committed.lines(name, content)
    try:
        return _read(loads("\n".join(lines) + "\n"))
    except ValueError as error:
        raise GateError(f"{name} is no valid TOML: {error}; correct it") from None
    except Mistake as mistake:
        raise GateError(f"{name}:{mistake.line_in(lines, 0, len(lines))}: {mistake}") from None


def serialize(contract: Contract) -> bytes:
    def lines(fields: dict[str, Any]) -> str:
        wanted = {key: value for key, value in fields.items() if key not in ("criteria", "name")}
        wanted = {key: value for key, value in wanted.items() if value or type(value) is int}
        return "".join(f"{key} = {value_text(value)}\n" for key, value in wanted.items())

    tables = [f"\n[criteria.{key_text(each.name)}]\n{lines(each._asdict())}" for each in contract.criteria]
    return "".join([lines(contract._asdict()), *tables]).encode(errors="replace")


def _read(document: Mapping[str, Any]) -> Contract:
    top = known_keys(document, Contract._fields)
    tables = as_table(top.pop("criteria", {}), "criteria")
    keys = {key: _value(key, value) for key, value in top.items()}
    if not keys.get("goal"):
        raise Mistake('the task has no goal; add one, as in goal = "Waive the fee for children"', "goal")
    if keys.get("allowed") == ():
        raise Mistake("allowed is empty; name the paths, or remove it to allow all", "allowed")
    if not 0 < len(tables) <= MOST_CRITERIA:
        raise Mistake(f"a task needs 1 to {MOST_CRITERIA} criteria, each a table such as [criteria.fee]", "criteria")
    return Contract(criteria=tuple(_criterion(name, table) for name, table in tables.items()), **keys)


def _criterion(name: str, table: object) -> Criterion:
    if not re.fullmatch(r"\w[\w .+-]{0,79}", name) or name.lower() == CONTRACT_NAME:
        rule = f"it may hold only letters, digits, spaces and . _ + -, and is not {CONTRACT_NAME!r}"
        raise Mistake(f"rename the criterion {name!r}: {rule}", name)
    for key in as_table(table, name).keys() & Contract._fields:
        raise Mistake(f"{key} belongs to the whole task; move it above the first criterion", name, key)
    written = known_keys(as_table(table, name), Criterion._fields[1:], name)
    keys = {key: _value(key, value, name) for key, value in written.items()}
    if sum(bool(keys.get(key)) for key in _EVIDENCE) != 1:
        raise Mistake(f"the criterion {name} needs one kind of evidence: tests, command or attest", name)
    for key, companion in _ONLY_WITH.items():
        if keys.get(key) and not keys.get(companion):
            raise Mistake(f"{key} has no effect without {companion}; remove it", name, key)
    return Criterion(name, **keys)


def _value(key: str, value: Any, *where: str) -> Any:
    def expect(holds: bool, kind: str) -> None:
        if not holds:
            raise Mistake(f"{key} must be {kind}", *where, key)

    if key in _PATHS:
        items = [value] if isinstance(value, str) else value
        expect(isinstance(items, list) and all(isinstance(item, str) for item in items), "a list of strings")
        # In double quotes, the \t of `app\tests` is a tab.
        expect(not re.search(r"[\0-\x1f]", "".join(items)), "written with forward slashes, one path to a string")
        return tuple(dict.fromkeys(_path(item, *where, key) for item in items if item.strip()))
    if key == "fails_before":
        expect(isinstance(value, bool), "true or false")
    elif key == "timeout":
        return as_timeout(value, *where, key)
    elif key.startswith("max_"):
        expect(type(value) is int and value > 0, "a whole number above 0")
    else:
        expect(isinstance(value, str) and "\0" not in value, "a string, with no NUL")
        return value.strip()
    return value


def _path(text: str, *where: str) -> str:
    path, colons, test = text.strip().partition("::")
    path = path.replace("\\", "/")
    if re.match(r"[!#]|[A-Za-z]:/|(.*/)?\.\.(/|$)", path):
        raise Mistake(f"{text!r} is no path inside the project; give one from the root, with no `!` or `..`", *where)
    if where[-1] == "tests":
        return path.removeprefix("./") + colons + test
    return "**" if path in (".", "./", "/") else re.sub(r"^\./", "/", path) + colons + test
