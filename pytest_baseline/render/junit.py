"""The verdict as JUnit XML: a failed case for each finding, and a passed one for each tier that has none."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..gate.signals import Signal
from .sections import excerpt, shortened
from .terminal import WIDEST, inert
from .workflow_commands import sentence

MOST_LINES = 40


def junit(signal: Signal) -> str:
    suite, violations = Element("testsuite", name="pytest-baseline"), signal["violations"]
    for row in violations:
        # GitLab shows only one of the cases that have the same name.
        name = f"{shortened(row['subject'], WIDEST)} [{row['id']}]"
        case = _case(suite, ".".join(filter(None, (row["tier"], row["metric"]))), name)
        if row["file"]:
            case.set("file", inert(row["file"]))
        details = (line for key in ("log", "old", "new") for line in excerpt(row[key], MOST_LINES))
        failure = SubElement(case, "failure", type=row["severity"], message=sentence(row))
        failure.text = "\n".join([sentence(row), *(inert(shortened(line, WIDEST)) for line in details)])
    if failed := signal["status"] == "ERROR":
        SubElement(_case(suite, "gate", "cannot judge"), "error").text = inert(signal["summary"])
    elif signal["decision"]:
        for tier in sorted(signal["tiers"].keys() - {row["tier"] for row in violations}):
            _case(suite, tier, "nothing got worse")
    suite.attrib.update(tests=str(len(suite)), failures=str(len(violations)), errors=str(int(failed)))
    root = Element("testsuites")
    root.append(suite)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _case(suite: Element, classname: str, name: str) -> Element:
    return SubElement(suite, "testcase", classname=inert(classname), name=inert(name))
