"""Carries comments and other people's elements from the old document into the new one."""

from __future__ import annotations

from lxml.etree import _Element as Element

_OWNED = {
    parent: set(children.split())
    for parent, children in {
        "TestingBaseline": "Metadata Policy Tier Changelog",
        "Metadata": "LastUpdated BaselineId Lineage",
        "Policy": "Threshold Severity Setting",
        "Tier": "Environment Inventory",
        "Environment": "UnitTests Coverage BuildArtifacts LintWarningsByCategory FailedTests SkippedTests",
        "UnitTests": "Passed Failed Skipped Errors Total Duration",
        "Coverage": (
            "LineRate BranchRate LinesCovered LinesValid BranchesCovered BranchesValid "
            "LinesBehindPragma FailUnder Scope"
        ),
        "BuildArtifacts": "BuildTime FileCount TotalBytes CriticalFiles",
        "CriticalFiles": "File",
        "LintWarningsByCategory": "Rule",
        "FailedTests": "Test",
        "SkippedTests": "Test",
        "Inventory": "File",
        "File": "Test",
        "Changelog": "Entry",
    }.items()
}
_KEY_ATTRIBUTES = ("name", "metric", "tier", "key", "case", "kind")
_OWNED_ATTRIBUTES = {
    *_KEY_ATTRIBUTES,
    *("version", "mode", "limit", "direction", "machine", "bytes", "gzipped", "status", "cases", "ids", "body", "only"),
}


def carry(old: Element, new: Element) -> None:
    """Each guest keeps its place after the element that it followed, or moves up when its parent is gone."""
    for name, value in old.items():
        if name not in _OWNED_ATTRIBUTES:
            new.set(name, value)
    counterparts = {_key(child): child for child in new}
    previous: Element | None = None
    for child in list(old):
        counterpart = counterparts.pop(_key(child), None) if _owned(old, child) else None
        if counterpart is None:
            for guest in _guests(old, child):
                if previous is None:
                    new.insert(0, guest)
                else:
                    previous.addnext(guest)
                previous = guest
        elif child.tag == "Entry":  # history is never rewritten
            new.replace(counterpart, child)
            previous = child
        else:
            if len(child) or not _OWNED_ATTRIBUTES.issuperset(child.keys()):
                carry(child, counterpart)
            previous = counterpart


def _owned(parent: Element, child: Element) -> bool:
    return child.tag in _OWNED.get(parent.tag, ()) and (child.tag != "Tier" or child.find("Environment") is not None)


def _guests(parent: Element, child: Element) -> list[Element]:
    if not _owned(parent, child):
        return [child]
    return [] if child.tag == "Entry" else [guest for inner in child for guest in _guests(child, inner)]


def _key(element: Element) -> tuple[object, ...]:
    if element.tag == "Entry":
        return tuple(str(element.xpath(f"normalize-space({tag})")) for tag in ("BaselineId", "Date", "Reason"))
    return (element.tag, *map(element.get, _KEY_ATTRIBUTES))
