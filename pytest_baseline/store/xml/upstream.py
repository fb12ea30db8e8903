"""Reads the figures of a baseline that opencode-auto-qcgates wrote, to show them.

A model fills those files in, so any element may be absent or hold prose. They name no passing tests, so nothing is
judged against them.
"""

from __future__ import annotations

import re

from lxml.etree import _Element as Element

from ...model.baseline import Marks
from ...model.figures import Build, Coverage
from ...model.results import Counts

_NUMBER = re.compile(r"\d[\d,]{0,18}(\.\d+)?")


def read(root: Element) -> dict[str, Marks]:
    blocks = {block.tag: _marks(block) for block in root.iterchildren("*") if block.tag != "Changelog"}
    return {name: marks for name, marks in blocks.items() if marks != Marks()}


def _number(parent: Element, *tags: str) -> float | None:
    for element in parent.iter(*tags):
        if found := _NUMBER.search(element.text or ""):
            return float(found[0].replace(",", ""))
    return None


def _marks(block: Element) -> Marks:
    suites = [element for element in block.iter("*") if element.find("Passed") is not None]

    def total(tag: str) -> float:
        return sum(_number(suite, tag) or 0 for suite in suites)

    covered, valid = _number(block, "LinesCovered"), _number(block, "LinesValid")
    rate, seconds = _number(block, "LineRate", "Lines"), _number(block, "BuildTime")
    files, megabytes = _number(block, "FileCount"), _number(block, "TotalSizeMB")
    coverage = None
    if covered is not None and valid is not None:
        coverage = Coverage(int(covered), int(valid))
    elif rate is not None:
        coverage = Coverage(round(rate * 10), 1000)  # only the rate is known
    build = None
    if (seconds, files, megabytes) != (None, None, None):
        size = None if megabytes is None else round(megabytes * 1e6)
        build = Build(seconds or 0, None if files is None else int(files), size, {})
    rules = [rule for group in block.iter("LintWarningsByCategory", "WarningsByCategory") for rule in group.iter("*")]
    return Marks(
        counts=Counts(*(int(total(tag)) for tag in ("Passed", "Failed", "Skipped"))) if suites else None,
        duration=total("Duration") if suites else None,
        coverage=coverage,
        build=build,
        lint={rule.tag: int(_number(rule, rule.tag) or 0) for rule in rules if not len(rule)} if rules else None,
    )
