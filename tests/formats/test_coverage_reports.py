import json

import pytest

from pytest_baseline.model.errors import ReportError
from pytest_baseline.model.figures import Coverage, FileLines


def cobertura(lines, source="", header="", file="a.js"):
    return f"""<coverage {header}><sources>{source}</sources><packages><package><classes><class filename="{file}">
    <methods><method><lines><line number="99" hits="1"/></lines></method></methods>
    <lines>{lines}</lines></class></classes></package></packages></coverage>"""


def summary(covered):
    figures = {"lines": {"total": 2, "covered": covered}, "branches": {"total": 0, "covered": 0}}
    return json.dumps({"total": figures, "a.js": figures})


LINES = '<line number="1" hits="3" condition-coverage="50% (1/2)"/><line number="2" hits="0"/>'


def test_cobertura_without_totals(coverage):
    assert coverage(cobertura(LINES)) == (Coverage(1, 2, 1, 2), {"a.js": FileLines({1}, {2})})


def test_what_only_the_totals_hold_counts_once(coverage):
    report = cobertura(LINES, header='lines-covered="1" lines-valid="2" branches-covered="1" branches-valid="4"')
    assert coverage(report)[0] == coverage(report, report)[0] == Coverage(1, 2, 1, 4)


def test_a_file_is_found_among_several_sources(coverage, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/a.js").touch()
    sources = f"<source>{tmp_path}/src</source><source>{tmp_path}/lib</source>"
    assert list(coverage(cobertura(LINES, sources))[1]) == ["lib/a.js"]


def test_repeated_lcov_records_are_united(coverage, tmp_path):
    first = "TN:a\nSF:./a.js\nDA:1,1\nDA:2,0,sum\nBRDA:1,0,0,1\nBRDA:1,0,1,-\nLF:2\nend_of_record\n"
    second = f"TN:b\nSF:{tmp_path}/a.js\nDA:1,0\nDA:2,4\nDA:3,0\nBRDA:1,0,0,0\nBRDA:1,0,1,2\nend_of_record\n"
    united = (Coverage(2, 3, 2, 2), {"a.js": FileLines({1, 2}, {3})})
    assert coverage(first + second) == coverage(first, second) == united


def test_one_run_in_three_formats_counts_once(coverage):
    lcov = "SF:a.js\nDA:1,3\nDA:2,0\nBRDA:1,0,0,1\nBRDA:1,0,1,0\nend_of_record\n"
    assert coverage(lcov, summary(1), cobertura(LINES))[0] == Coverage(1, 2, 1, 2)


def test_summaries_have_no_lines(coverage):
    assert coverage(summary(1)) == coverage("SF:a.js\nLF:2\nLH:1\nend_of_record\n") == (Coverage(1, 2), {})


def test_jacoco(coverage):
    counter = '<counter type="LINE" missed="1" covered="1"/>'
    assert coverage(f"""<report><group><package name="shop"><class>{counter}</class><sourcefile name="Cart.java">
    <line nr="3" mi="1" ci="2" mb="1" cb="1"/><line nr="4" mi="2" ci="0"/>{counter}</sourcefile>{counter}</package>
    </group>{counter}<counter type="BRANCH" missed="1" covered="1"/></report>""") == (
        Coverage(1, 2, 1, 2),
        {"shop/Cart.java": FileLines({3}, {4})},
    )


def test_go_counts_each_statement_once(coverage, tmp_path):
    (tmp_path / "go.mod").write_text("module example.com/shop\n")
    blocks = ("1.1,2.9 3 0", "4.1,4.9 1 0", "1.1,2.9 3 7")
    profile = "mode: count\n" + "".join(f"example.com/shop/cart/a.go:{block}\n" for block in blocks)
    assert coverage(profile) == (Coverage(3, 4), {"cart/a.go": FileLines({1, 2}, {4})})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mode: set\n", "measures no lines"),
        (cobertura(""), "measures no lines"),
        ("mode: set\na.go:1.1,2", "line 2 is no block"),
        ("mode: set\na.go:1.1,999999999.1 1 1", "span too many lines"),
        ("SF:a.js\nDA:1,1\n", "has no end"),
        ("SF:a.js\nDA:one,1\nend_of_record", "not valid LCOV"),
        ("<coverage><project/></coverage>", "no known coverage format"),
    ],
)
def test_refusals(coverage, text, cause):
    with pytest.raises(ReportError, match=cause):
        coverage(text)
