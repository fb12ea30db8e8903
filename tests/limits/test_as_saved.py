"""A file as people save or type it means what a clean one does, or the message says why not."""

import json

import pytest
from limits import samples
from limits.samples import HEADER, UNIT

from pytest_baseline.model.errors import GateError
from pytest_baseline.store import accepted

WAYS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": "\ufeff{}".format,
    "no last line break": str.rstrip,
    "empty lines around": "\n{}\n\n".format,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
}


@pytest.mark.parametrize("kind", samples.ALL)
def test_as_editors_save_it(kind, save):
    read, text = samples.ALL[kind]
    clean = read(save(text))
    assert {way: read(save(change(text))) for way, change in WAYS.items()} == dict.fromkeys(WAYS, clean)


@pytest.mark.parametrize("kind", [*samples.REPORTS, "snapshot"])
def test_as_powershell_redirects_it(kind, save):
    read, text = samples.ALL[kind]
    assert read(save(text.replace("\n", "\r\n").encode("utf-16"))) == read(save(text))


@pytest.mark.parametrize("kind", ["protocol", "contract", "record"])
@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(kind, encoding, save):
    read, text = samples.ALL[kind]
    with pytest.raises(GateError, match="save it as UTF-8"):
        read(save(text.encode(encoding)))


def test_what_editors_and_macos_leave_beside_a_record_is_none(tmp_path):
    (folder := tmp_path / "testing-accepted").mkdir()
    (folder / "a.toml").write_bytes(samples.OWN["record"][1].encode())
    (folder / "._a.toml").write_bytes(b"\0\5\26\7\xff")
    (folder / ".#a.toml").symlink_to("dev@box.1")
    assert list(accepted.load(tmp_path)) == ["testing-accepted/a.toml"]


@pytest.mark.parametrize(
    ("table", "limit"),
    [
        *((f"{HEADER}| Coverage | {cell} | Any |", 10) for cell in (">10 %", "10%", "10", ">\xa010\u202f%", "±10%")),
        (f"{HEADER}| Coverage | 2,5% | Any |", 2.5),
        (f"{HEADER}| Coverage | > 80% change | Any |", 80),
        (f"{HEADER}| **coverage** | **> 10% Change** | _ANY_ |", 10),
        ("| **DIRECTION** | Why | threshold | Metric |\n|:-:|-|-|-:|\n| Any | Ours | \\> 10% | Coverage |", 10),
        ("Metrics | Thresholds\n-|-\nCoverage | 10%", 10),
    ],
)
def test_a_threshold_as_people_type_it(table, limit, save):
    assert samples.protocol(save(f"{UNIT}```\n\n{table}")).policy.thresholds == {("coverage", ""): (limit, "any")}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (f"{HEADER}| Coverage | ≥ 80% | Any |", "8: .* may mean a floor"),
        (f"{HEADER}| Pass rate | 100% | |", "8: .* may mean a floor"),
        (f"{HEADER}| Lint warnings | 1,000 | |", "8: .* a fraction or thousands"),
        (f"{HEADER}| Lint warnings | {'9' * 20} | |", "8: cannot read the threshold"),
        (f"{HEADER}| Coverage | ~~5%~~ 2% | |", "8: cannot read the threshold"),
        (f"{HEADER}\nWe also want:\n\n| Coverage | > 2% change | Any |", "11: .* needs the columns"),
        ("| Check | Limit |\n|-|-|\n| Coverage (unit) | > 2% |", "8: .* needs the columns"),
        ("| Metric | Threshold | Threshold |\n|-|-|-|\n| Coverage | 2% | 9% |", "8: .* once each"),
    ],
)
def test_a_threshold_that_may_be_misread_is_named(table, message, save):
    with pytest.raises(GateError, match=f"^testing-protocol.md:{message}"):
        samples.protocol(save(f"{UNIT}```\n\n{table}"))


def test_a_table_of_figures_is_prose(save):
    assert not samples.protocol(save(f"{UNIT}```\n| What | Today |\n|-|-|\n| Coverage | 85% |")).policy.thresholds


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        (r'cwd = "apps\tool"', "forward slashes"),
        ("timeout = inf", "leave it out for no limit"),  # the baseline could not hold it
        (r'setup = "a\u0000"', "NUL"),
        ('env = { "A=B" = "1" }', "variables' names"),
    ],
)
def test_a_setting_that_cannot_work_is_named(setting, message, save):
    with pytest.raises(GateError, match=f":4: .*{message}"):
        samples.protocol(save(f"{UNIT}{setting}\n```"))


@pytest.mark.parametrize(("value", "other"), [("failed", "FAILED"), (1.5, "1.5"), (1.5, float("nan")), (300, True)])
def test_a_snapshot_with_a_value_of_another_type_is_refused(value, other, save):
    text = samples.OWN["snapshot"][1]
    assert samples.snapshot(save(text)) == samples.SAVED
    with pytest.raises(GateError, match="is no snapshot"):
        samples.snapshot(save(text.replace(json.dumps(value), json.dumps(other))))


@pytest.mark.parametrize("covered", ["3", "-1"])
def test_coverage_that_cannot_be_true_is_refused(covered, save):
    with pytest.raises(GateError, match="cannot be true"):
        samples.coverage(save(samples.COVERAGE["cobertura"].replace('covered="1"', f'covered="{covered}"')))
