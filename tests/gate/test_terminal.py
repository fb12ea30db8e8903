import io
from dataclasses import replace

import pytest
from rules.situations import protocol

from pytest_baseline.gate import signals
from pytest_baseline.gate.signalling import advice
from pytest_baseline.gate.signalling.figures import of_marks
from pytest_baseline.gate.signalling.reporting import with_verdict
from pytest_baseline.model.baseline import Marks
from pytest_baseline.model.figures import Build, Coverage
from pytest_baseline.model.finding import Finding
from pytest_baseline.model.results import Counts
from pytest_baseline.model.verdict import Verdict
from pytest_baseline.render import progress, terminal
from pytest_baseline.render.figures import table

FAILURE = Finding("test_failed", "unit", "t.py::test_a[1]", "assert 1 == 2\nmore", "STOP")


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def _colour_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)


def shown(stream, *findings):
    signal = signals.blank("", baseline_id="BL-007", advisory=False)
    terminal.show(with_verdict(signal, Verdict(findings), protocol()), stream)
    return stream.getvalue()


def test_the_decision_the_findings_and_the_next_step():
    assert shown(io.StringIO(), FAILURE).splitlines() == [
        "STOP  1 new failure against BL-007",
        "  test_failed  unit  t.py::test_a[1]  assert 1 == 2",
        "Next: pytest t.py::test_a",
    ]


def test_two_findings_about_one_edit_show_it_once():
    bent = Finding("expectation_changed", "unit", "t.py::test_a", "", "REVIEW", old="a == 1", new="a != 1")
    assert shown(io.StringIO(), bent, replace(bent, metric="test_weakened")).count("+ a != 1") == 1


def test_colour_is_for_terminals_that_want_it(monkeypatch):
    assert "\x1b[" in shown(Screen(), FAILURE)
    monkeypatch.setenv("NO_COLOR", "1")
    assert shown(Screen(), FAILURE) == shown(io.StringIO(), FAILURE)


def test_users_text_stays_text():
    text = shown(Screen(), Finding("test_failed", "unit", "t.py::a[\n::error::]", "[red]\x1b[2J ##[group]", "STOP"))
    assert "[red]\\x1b[2J ## [group]" in text
    assert "\n::" not in text


def test_a_long_finding_breaks_before_its_message(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert "\n      assert 1 == 2\n" in shown(Screen(), FAILURE)


def test_the_table_has_each_figure_with_its_change():
    before = of_marks(Marks(Counts(10), 1.0, coverage=Coverage(9, 10), build=Build(1.0, 1, 1000, {})))
    now = of_marks(Marks(Counts(9, 1), 1.0, coverage=Coverage(8, 10), build=Build(2.0, 1, 3000, {})))
    assert table({"web": now | {"baseline": before}}) == [
        ["Tier", "Tests", "Artifacts", "Coverage", "Time"],
        ["web", "9 passed (-1), 1 failed (+1)", "3.0 kB (+2.0 kB)", "80.0% (-10.0)", "3.0 s (+1.0 s)"],
    ]


@pytest.mark.parametrize(("errors", "cell"), [(1, "3 passed, 1 error"), (2, "3 passed, 2 errors")])
def test_the_table_counts_errors_in_plain_english(errors, cell):
    assert table({"unit": of_marks(Marks(counts=Counts(3, 0, 0, errors)))})[1] == ["unit", cell]


def test_many_findings_fit_a_screen():
    lines = shown(io.StringIO(), *[FAILURE] * 500).splitlines()
    assert (len(lines), lines[-2]) == (15, "  and 488 more; --json lists them all")


@pytest.mark.parametrize(
    ("runner", "command"),
    [
        ("uv run", "uv run pytest"),
        (".venv", ".venv/bin/python -m pytest"),
        ("docker compose run app", "docker compose run app pytest"),
        ("envs/api/bin/python3", "envs/api/bin/python3 -m pytest"),
        ("poetry run pytest", "poetry run pytest"),
    ],
)
def test_the_next_step_runs_in_the_tiers_environment(runner, command):
    assert advice.remedy(FAILURE, protocol(cwd="my api", runner=runner)) == f"cd 'my api' && {command} t.py::test_a"


def test_the_next_step_keeps_the_options_that_a_test_needs():
    unit = protocol(pytest=("--ds=site.dev", "--ignore=docs", "-m", "fast", "tests"))
    assert advice.remedy(FAILURE, unit) == "pytest --ds=site.dev t.py::test_a"


def test_the_next_step_says_where_to_find_new_warnings():
    web = protocol(cwd="web", lint="eslint", lint_report=("out/lint.json",))
    assert "web/out/lint.json" in advice.remedy(Finding("lint", "unit", "no-undef", ""), web)


def test_the_next_step_of_a_command_tier_shows_its_output():
    assert advice.remedy(FAILURE, protocol(pytest=None, test="go test -json > out.json 2>&1")) == "go test -json"


def test_progress_leaves_the_line_to_whoever_writes_next(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    screen, pipe = Screen(), io.StringIO()
    for stream in (screen, pipe):
        with progress.Progress(stream) as report:
            report("unit: [tests]", 3, 1200)
    assert "unit: [tests]  3/1,200" in screen.getvalue()
    assert screen.getvalue().endswith("\r\x1b[2K\r")
    assert (pipe.getvalue(), "\n" in screen.getvalue()) == ("", False)
