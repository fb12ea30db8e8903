import math

import pytest

from pytest_baseline.model.errors import GateError
from pytest_baseline.model.protocol import DEFAULT_THRESHOLDS, Tier
from pytest_baseline.store.protocol_file import parse, with_tiers

HEADER = "| Metric | Threshold | Direction |\n|---|---|---|\n"


def text(toml="", rows=""):
    """`toml` starts on line 4, and with one line of it, `rows` start on line 9."""
    return f"```toml\n[tiers.unit]\npytest = []\n{toml}\n```\n\n{HEADER}{rows}\n"


def test_the_template_states_the_defaults():
    tier = Tier("web ui", cwd="web", test='npm test -- "é"', env={"A B": "1"}, timeout=1.5, exclusive=True)
    protocol = parse(with_tiers(None, [tier]))
    assert protocol.tiers == {"web ui": tier}
    assert protocol.policy.thresholds == {(metric, ""): row for metric, row in DEFAULT_THRESHOLDS.items()}


@pytest.mark.parametrize(
    ("row", "key", "expected"),
    [
        ("| Coverage | > 2% change | Any |", ("coverage", ""), (2, "any")),
        ("| **COVERAGE** | `>2,5 %` | down only |", ("coverage", ""), (2.5, "down")),
        ("Coverage (Unit) | 1 pp drop", ("coverage", "unit"), (1, "down")),
        ("| | | |\n\n| Bundle size | &gt; 3% | Up |", ("artifact_size", ""), (3, "up")),
        ("| Test duration | off | |", ("duration", ""), (math.inf, "up")),
        ("| Changed-line coverage | < 80% | Down only |", ("changed_coverage", ""), (80, "down")),
    ],
)
def test_rows_as_people_type_them(row, key, expected):
    assert parse(text(rows=row).encode()).policy.thresholds == {key: expected}


@pytest.mark.parametrize(
    "save", [lambda t: t.replace("\n", "\r\n"), "\ufeff{}".format, lambda t: t.replace("toml", "TOML")]
)
def test_as_editors_save_it(save):
    clean = text("timeout = 5", "| Coverage | > 2% change | Any |")
    assert parse(save(clean).encode()) == parse(clean.encode())


def test_other_blocks_tables_and_comments_are_prose():
    prose = "```toml\n[tool.ruff]\n```\n\n| Area | Team |\n|---|---|\n| Coverage | Tools |\n\n"
    comment = f"<!--\n{HEADER}| Coverage | 50% | Any |\n-->\n"
    assert parse((prose + comment + text()).encode()) == parse(text().encode())


def test_rows_may_name_tiers_that_init_has_yet_to_add():
    policy = parse(f"{HEADER}| Coverage (backend) | > 2% change | Any |".encode()).policy
    assert policy.threshold("coverage", "backend").limit == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (text("timout = 5"), ":4: unknown key 'timout'; did you mean timeout"),
        (text("timeout = 'long'"), ":4: timeout must be"),
        (text("timeout ="), ":4: the toml block is invalid"),
        (text("cwd = '../other'"), ":4: cwd leads out of the project"),
        (text("needs = ['unit']"), ":4: tiers need each other"),
        (text("critical = ['*.js']"), ":4: critical has no effect without artifacts"),
        (text("[severity]\nlint = 'fatal'"), ":5: lint must be one of NOTE, REVIEW, STOP"),
        (text(rows="| Coverag | 5% | Any |"), ":9: unknown metric"),
        (text(rows="| Coverage | a little | Any |"), ":9: cannot read the threshold"),
        (text(rows="| Coverage | 0.05 | Any |"), ":9: .* may mean 0.05% or 5%"),
        (text(rows="| Coverage | 5% | Up only |"), ":9: Coverage gets worse going down"),
        (text(rows="| Coverage | < 80% | Down only |"), ":9: .*a change from the baseline"),
        (text(rows="| Changed-line coverage | > 5% drop | |"), ":9: .*the least"),
        (text(rows="| Coverage (web) | 5% | Any |"), ":9: there is no tier 'web'"),
        (text(rows="| Coverage | 5% | Any |\n| Coverage | 6% | Any |"), ":10: .*different threshold"),
        (text("<<<<<<< HEAD"), ":4: it has conflict markers"),
    ],
    ids=lambda value: value if value.startswith(":") else "",
)
def test_a_mistake_names_its_line(content, message):
    with pytest.raises(GateError, match=f"^testing-protocol.md{message}"):
        parse(content.encode())
