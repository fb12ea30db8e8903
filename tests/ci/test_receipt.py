from dataclasses import replace

import pytest

from pytest_baseline.ci.receipt import LONGEST_PART, MOST_PARTS, Receipt, parts
from pytest_baseline.model.finding import Finding


@pytest.mark.parametrize(
    ("before", "seen", "now", "covered"),
    [(90, 80, 85, True), (90, 80, 79.6, True), (90, 80, 79, False), (10, 20, 15, True), (10, 20, 21, False)],
)
def test_a_figure_is_covered_until_it_gets_worse(before, seen, now, covered):
    finding = Finding("accepted", "unit", "figure", "", "REVIEW", before, seen, slack=0.5)
    assert bool(Receipt(parts([finding])).covered([replace(finding, current=now)])) == covered


def test_too_many_findings_to_name_are_covered_as_a_whole():
    findings = [Finding("test_missing", "unit", f"test_{n}", "", "REVIEW", evidence="0 left") for n in range(5000)]
    written = parts(findings[1:])
    assert len(written) == MOST_PARTS and max(map(len, written)) <= LONGEST_PART
    assert Receipt(written).covered(findings[1:]) == findings[1:]
    assert findings[0] not in Receipt(written).covered(findings)
