"""Builds the elements that the gate owns. Everything is sorted, so that a diff shows only what changed."""

from __future__ import annotations

import json

from lxml import etree
from lxml.etree import _Element as Element

from ...model.baseline import Baseline, Marks
from ...model.figures import Build, Coverage, CoverageScope, percentage
from ...model.protocol import DEFAULT_THRESHOLDS
from ...model.results import FAILING
from . import inventory
from .text import escape

VERSION = 1


def build(baseline: Baseline) -> Element:
    """The tests of each file are markup in its text, for `inventory.set_aside`."""
    root = etree.Element("TestingBaseline", version=str(VERSION))
    _fields(_add(root, "Metadata"), LastUpdated=baseline.updated, BaselineId=baseline.id, Lineage=baseline.lineage)
    _policy(_add(root, "Policy"), baseline)
    for name, environments in sorted(baseline.tiers.items()):
        tier = _add(root, "Tier", name=name)
        for environment, marks in sorted(environments.items()):
            _marks(_add(tier, "Environment", name=environment, machine=marks.machine), marks)
        if any(marks.inventory for marks in environments.values()):
            files = _add(tier, "Inventory")
            for path, markup in inventory.files(environments):
                _add(files, "File", name=path).text = markup
    changelog = _add(root, "Changelog")
    for entry in baseline.changelog:
        element = _add(changelog, "Entry", automatic="true" if entry.automatic else "")
        _fields(element, BaselineId=entry.id, Date=entry.date, Changes=entry.changes, Reason=entry.reason)
    return root


def _add(parent: Element, tag: str, text: object = None, /, **attributes: str) -> Element:
    element = etree.SubElement(parent, tag, {name: escape(value) for name, value in attributes.items() if value})
    if text is not None:
        element.text = escape(f"{text:.2f}" if isinstance(text, float) else str(text))
    return element


def _fields(parent: Element, **values: object) -> None:
    for tag, value in values.items():
        if value is not None:
            _add(parent, tag, value)


def _policy(element: Element, baseline: Baseline) -> None:
    policy = baseline.policy
    if policy.mode != "enforce":
        element.set("mode", policy.mode)
    for metric, tier in sorted({*policy.thresholds, *((metric, "") for metric in DEFAULT_THRESHOLDS)}):
        limit, direction = policy.threshold(metric, tier)
        _add(element, "Threshold", metric=metric, tier=tier, limit=f"{limit:.15g}", direction=direction)
    for metric, severity in sorted(policy.severities.items()):
        _add(element, "Severity", severity, metric=metric)
    for tier, settings in sorted(baseline.settings.items()):
        for key, value in sorted(settings.items()):
            _add(element, "Setting", json.dumps(value, ensure_ascii=False, sort_keys=True), tier=tier, key=key)


def _marks(element: Element, marks: Marks) -> None:
    if (counts := marks.counts) is not None:
        _fields(
            _add(element, "UnitTests"),
            Passed=counts.passed,
            Failed=counts.failed,
            Skipped=counts.skipped,
            Errors=counts.errors,
            Total=counts.total,
            Duration=marks.duration,
        )
    if marks.coverage:
        _coverage(_add(element, "Coverage"), marks.coverage, marks.scope, marks.fail_under)
    if marks.build:
        _build(_add(element, "BuildArtifacts"), marks.build)
    if marks.lint is not None:
        rules = _add(element, "LintWarningsByCategory")
        for rule, count in sorted(marks.lint.items()):
            _add(rules, "Rule", count, name=rule)
    unpassed = sorted((name, key, status) for name, cases in marks.unpassed.items() for key, status in cases.items())
    for tag, statuses in (("FailedTests", FAILING), ("SkippedTests", ("skipped",))):
        if listed := [row for row in unpassed if row[2] in statuses]:
            group = _add(element, tag)
            for name, key, status in listed:
                _add(group, "Test", name=name, case=key, status=status if status == "error" else "")


def _coverage(element: Element, coverage: Coverage, scope: CoverageScope | None, fail_under: float) -> None:
    _fields(
        element,
        LineRate=coverage.line_rate,
        BranchRate=percentage(*coverage.branches) if coverage.branches else None,
        LinesCovered=coverage.lines_covered,
        LinesValid=coverage.lines_valid,
        BranchesCovered=coverage.branches_covered,
        BranchesValid=coverage.branches_valid,
        LinesBehindPragma=coverage.pragma_lines or None,
        FailUnder=str(fail_under) if fail_under else None,
    )
    for kind, values in (scope._asdict() if scope else {}).items():
        for value in values:
            _add(element, "Scope", value, kind=kind)


def _build(element: Element, build: Build) -> None:
    _fields(element, BuildTime=float(build.seconds), FileCount=build.files, TotalBytes=build.size)
    if build.critical:
        files = _add(element, "CriticalFiles")
        for name, size in sorted(build.critical.items()):
            _add(files, "File", name=name, bytes=str(size.raw), gzipped=str(size.gzipped))
