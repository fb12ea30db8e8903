"""Reads the elements that the gate owns."""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from typing import Any, TypeVar, get_args

from lxml.etree import _Element as Element

from ...model.baseline import Baseline, ChangelogEntry, Marks, number_of
from ...model.figures import Build, Coverage, CoverageScope, Size
from ...model.inventory import Entry
from ...model.protocol import DEFAULT_THRESHOLDS, SEVERITIES, Direction, Mode, Policy, Severity, Threshold
from ...model.results import Counts, Status
from . import upstream
from .text import unescape

T = TypeVar("T")
_DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
MOST_ENVIRONMENTS = 100  # each gets its own copy of the inventory


class Malformed(Exception):
    def __init__(self, element: Element, message: str) -> None:
        super().__init__(message)
        self.line = element.sourceline


def read(root: Element) -> Baseline:
    metadata = root.find("Metadata")
    if root.tag != "TestingBaseline" or metadata is None or not (number := number_of(_text(metadata, "BaselineId"))):
        raise Malformed(root, "it has no TestingBaseline with a BaselineId such as BL-001 in its Metadata")
    changelog = sorted(map(_entry, root.iterfind("Changelog/Entry")), key=lambda entry: -number_of(entry.id))
    updated = _text(metadata, "LastUpdated")
    if root.get("version") is None and metadata.find("Lineage") is None:
        return Baseline(number, "", updated, changelog=tuple(changelog), imported=upstream.read(root))
    settings: dict[str, dict[str, Any]] = {}
    for setting in root.iterfind("Policy/Setting"):
        value = _parsed(setting, unescape(setting.text or ""), json.loads)
        settings.setdefault(_get(setting, "tier"), {})[_get(setting, "key")] = value
    tiers = {_get(tier, "name"): _tier(tier) for tier in root.iterfind("Tier[Environment]")}
    return Baseline(number, _text(metadata, "Lineage"), updated, tiers, _policy(root), settings, tuple(changelog))


def _get(element: Element, name: str) -> str:
    return unescape(element.get(name, ""))


def _text(parent: Element, tag: str) -> str:
    element = parent.find(tag)
    return "" if element is None else unescape(str(element.xpath("string()")).strip())


def _parsed(element: Element, text: str, parse: Callable[[str], T]) -> T:
    try:
        value = parse(text)
    except (ValueError, RecursionError):
        raise Malformed(element, f"<{element.tag}> cannot hold {text[:40]!r}") from None
    if isinstance(value, int | float) and not (0 <= value < 1e18 or (element.tag, value) == ("Threshold", math.inf)):
        raise Malformed(element, f"<{element.tag}> cannot hold {text[:40]!r}")
    return value


def _optional(parent: Element, tag: str, parse: Callable[[str], T]) -> T | None:
    element = parent.find(tag)
    return None if element is None else _parsed(element, _text(parent, tag), parse)


def _required(parent: Element, tag: str, parse: Callable[[str], T]) -> T:
    if (value := _optional(parent, tag, parse)) is None:
        raise Malformed(parent, f"<{parent.tag}> has no <{tag}>")
    return value


def _entry(element: Element) -> ChangelogEntry:
    id_, date, changes, reason = (_text(element, tag) for tag in ("BaselineId", "Date", "Changes", "Reason"))
    return ChangelogEntry(id_, date, changes, reason, element.get("automatic") == "true")


def _policy(root: Element) -> Policy:
    thresholds = {
        (_get(row, "metric"), _get(row, "tier")): Threshold(
            _parsed(row, _get(row, "limit"), float),
            _DIRECTIONS[_parsed(row, row.get("direction", "any").lower(), _DIRECTIONS.index)],
        )
        for row in root.iterfind("Policy/Threshold")
        if row.get("metric") in DEFAULT_THRESHOLDS
    }
    severities: dict[str, Severity] = {
        _get(row, "metric"): SEVERITIES[_parsed(row, (row.text or "").strip(), SEVERITIES.index)]
        for row in root.iterfind("Policy/Severity")
    }
    mode: Mode = "enforce" if root.find("Policy[@mode='advise']") is None else "advise"
    return Policy(thresholds, severities, mode)


def _tier(tier: Element) -> dict[str, Marks]:
    environments = {_get(element, "name"): element for element in tier.iterfind("Environment")}
    if len(environments) > MOST_ENVIRONMENTS:
        raise Malformed(tier, f"a tier has more than {MOST_ENVIRONMENTS} environments")
    inventories: dict[str, dict[str, Entry]] = {name: {} for name in environments}
    for file in tier.iterfind("Inventory/File"):
        prefix = _get(file, "name") + "::" if file.get("name") else ""
        for test in file.iterchildren("Test"):
            cases, only = test.get("cases"), test.get("only")
            entry = Entry(_parsed(test, cases, int) if cases else 1, test.get("ids", ""), test.get("body", ""))
            for name in only.split() if only else inventories:
                inventories.get(name, {})[prefix + _get(test, "name")] = entry
    return {name: _marks(element, inventories[name]) for name, element in environments.items()}


def _marks(element: Element, inventory: dict[str, Entry]) -> Marks:
    unpassed: dict[str, dict[str, Status]] = {}
    for test in element.iterfind("SkippedTests/Test"):
        unpassed.setdefault(_get(test, "name"), {})[_get(test, "case")] = "skipped"
    for test in element.iterfind("FailedTests/Test"):
        status: Status = "error" if test.get("status") == "error" else "failed"
        unpassed.setdefault(_get(test, "name"), {})[_get(test, "case")] = status
    tests, coverage, build, lint = map(
        element.find, ("UnitTests", "Coverage", "BuildArtifacts", "LintWarningsByCategory")
    )
    counts = ("Passed", "Failed", "Skipped", "Errors")
    return Marks(
        counts=None if tests is None else Counts(*(_required(tests, tag, int) for tag in counts)),
        duration=None if tests is None else _optional(tests, "Duration", float),
        machine=_get(element, "machine"),
        coverage=None if coverage is None else _coverage(coverage),
        scope=None if coverage is None else _scope(coverage),
        build=None if build is None else _build(build),
        lint=None if lint is None else {_get(r, "name"): _parsed(r, r.text or "", int) for r in lint.iterfind("Rule")},
        inventory=inventory,
        unpassed=unpassed,
        fail_under=0 if coverage is None else _optional(coverage, "FailUnder", float) or 0,
    )


def _coverage(element: Element) -> Coverage:
    return Coverage(
        _required(element, "LinesCovered", int),
        _required(element, "LinesValid", int),
        _optional(element, "BranchesCovered", int),
        _optional(element, "BranchesValid", int),
        _optional(element, "LinesBehindPragma", int) or 0,
    )


def _scope(element: Element) -> CoverageScope | None:
    rows = [(row.get("kind"), unescape(row.text or "")) for row in element.iterfind("Scope")]
    groups = (tuple(text for kind, text in rows if kind == field) for field in CoverageScope._fields)
    return CoverageScope(*groups) if rows else None


def _build(element: Element) -> Build:
    critical = {
        _get(file, "name"): Size(*(_parsed(file, _get(file, name), int) for name in ("bytes", "gzipped")))
        for file in element.iterfind("CriticalFiles/File")
    }
    files, size = _optional(element, "FileCount", int), _optional(element, "TotalBytes", int)
    return Build(_required(element, "BuildTime", float), files, size, critical)
