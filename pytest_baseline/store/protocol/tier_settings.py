"""Checks the protocol's toml block, and turns it into tiers and severities."""

from __future__ import annotations

import posixpath
import re
import shlex
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ...model.finding import DEFAULT_SEVERITIES
from ...model.protocol import SEVERITIES, Mode, Severity, Tier
from ..toml_keys import Mistake, as_table, as_timeout, known_keys

_KEYS = [key for key in vars(Tier("")) if key != "name"]
_PATHS = ("source", "test_report", "coverage_report", "artifacts", "critical", "lint_report", "inputs")
_REQUIRES = {
    "test_report": ("test",),
    "coverage_report": ("test",),
    "lint_report": ("lint",),
    "critical": ("artifacts",),
    "artifacts": ("build",),
    "source": ("pytest",),
    "runner": ("pytest",),
}


def read(document: Mapping[str, Any]) -> tuple[dict[str, Tier], dict[str, Severity], Mode]:
    top = known_keys(document, ("tiers", "severity", "mode"))
    tiers = {name: _tier(name, table) for name, table in as_table(top.get("tiers", {}), "tiers").items()}
    if not tiers:
        raise Mistake("there is no tier; add one such as [tiers.unit] with pytest = []")
    chosen = known_keys(as_table(top.get("severity", {}), "severity"), DEFAULT_SEVERITIES, "severity")
    severities = {metric: _choice(value, SEVERITIES, "severity", metric) for metric, value in chosen.items()}
    return _in_order(tiers), severities, _choice(top.get("mode", "enforce"), ("enforce", "advise"), "mode")


def _tier(name: str, table: object) -> Tier:
    if not re.fullmatch(r"\w[\w .+-]{0,79}", name):
        raise Mistake(f"the tier name {name!r} may hold only letters, digits, spaces and . _ + -", name)
    keys = {key: _value(key, value, name) for key, value in known_keys(as_table(table, name), _KEYS, name).items()}
    tier = Tier(name, **keys)
    present = tier.settings()
    if present.keys().isdisjoint(("pytest", "test", "build", "lint", "manual")):
        raise Mistake(f"the tier {name} checks nothing; give it pytest, test, build, lint or manual", name)
    if "pytest" in present and "test" in present:
        raise Mistake(f"the tier {name} has both pytest and test; make them two tiers", name, "test")
    for key, companions in _REQUIRES.items():
        if key in present and present.keys().isdisjoint(companions):
            raise Mistake(f"{key} has no effect without {companions[0]}; add that, or remove {key}", name, key)
    for key in ("cwd", *_PATHS):
        for path in ["."] if key == "cwd" else getattr(tier, key):
            joined = posixpath.normpath(posixpath.join(tier.cwd, path))
            if re.match(r"\.\.(/|$)|/|[A-Za-z]:", joined) or re.match(r"[A-Za-z]:", path):
                raise Mistake(f"{key} leads out of the project; give a relative path inside it", name, key)
    return tier


def _value(key: str, value: Any, tier: str) -> Any:
    def expect(holds: bool, kind: str) -> None:
        if not holds:
            raise Mistake(f"{key} must be {kind}", tier, key)

    if key == "when":
        return _choice(value, ("always", "ci", "manual"), tier, key)
    if key == "exclusive":
        expect(isinstance(value, bool), "true or false")
        return value
    if key == "timeout":
        return as_timeout(value, tier, key)
    if key == "env":
        expect(isinstance(value, dict) and all(type(v) in (str, int) for v in value.values()), "a table of strings")
        expect(all(re.fullmatch(r"[^=\0]+", name) for name in value), "a table whose keys are variables' names")
        expect(all("\0" not in str(text) for text in value.values()), "free of NUL")
        return {name: str(text) for name, text in value.items()}
    if key in ("pytest", "needs", *_PATHS):
        if isinstance(value, str):
            try:
                value = shlex.split(value) if key == "pytest" else [value]
            except ValueError:
                expect(False, "a list of arguments")
        expect(isinstance(value, list) and all(isinstance(item, str) for item in value), "a list of strings")
        expect("\0" not in "".join(value), "free of NUL")
        return tuple(_path(item, tier, key) for item in value if item.strip()) if key in _PATHS else tuple(value)
    expect(isinstance(value, str), "a string")
    expect("\0" not in value, "free of NUL")
    return _path(value, tier, key) if key == "cwd" else value.strip()


def _path(text: str, *where: str) -> str:
    if re.search(r"[\0-\x1f]", text.strip(" ")):  # in double quotes, the \r of `out\report.xml` is a line break
        raise Mistake(f"{where[-1]} must be written with forward slashes, one path to a string", *where)
    return posixpath.normpath(text.strip().replace("\\", "/"))


def _in_order(tiers: dict[str, Tier]) -> dict[str, Tier]:
    for tier in tiers.values():
        for needed in set(tier.needs).difference(tiers):
            raise Mistake(f"there is no tier {needed!r} to need", tier.name, "needs")
    sorter: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(tiers, ()))
    for tier in tiers.values():
        sorter.add(tier.name, *tier.needs)
    try:
        return {name: tiers[name] for name in sorter.static_order()}
    except CycleError as error:
        raise Mistake(f"tiers need each other: {' > '.join(error.args[1])}", error.args[1][0], "needs") from None


def _choice(value: object, choices: tuple[str, ...], *where: str) -> Any:
    for choice in choices:
        if str(value).strip().lower() == choice.lower():
            return choice
    raise Mistake(f"{where[-1]} must be one of {', '.join(choices)}", *where)
