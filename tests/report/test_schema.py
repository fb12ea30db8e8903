import json
from importlib.resources import files
from pathlib import Path

import pytest
from harness import FEE_TESTS
from jsonschema import Draft202012Validator

from pytest_baseline.render.html import html
from pytest_baseline.render.markdown import markdown

SCHEMA = json.loads(files("pytest_baseline").joinpath("signal.schema.json").read_text())
VALIDATOR = Draft202012Validator(SCHEMA)
TIERS = """
[tiers.unit]
pytest = ["tests"]

[tiers.web]
build = "python build.py"
artifacts = "dist"
critical = ["*.js"]
lint = "python build.py"
lint_report = "out/lint.xml"
"""
BUILD = """
from pathlib import Path
lint = '<checkstyle><file name="a.js"><error line="1" source="semi"/></file></checkstyle>'
for name, text in ("dist/app.js", "x" * 100), ("out/lint.xml", lint):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
"""


def test_real_signals_of_each_kind_are_valid_and_can_be_rendered(project):
    def gate(*args):
        signal = project.gate(*args)
        VALIDATOR.validate(signal)
        assert markdown(signal).startswith("## ") and html(signal).startswith("<!doctype html>")
        return signal

    assert gate("eval")["status"] == gate("--no-such-flag")["status"] == "ERROR"
    assert gate("init", "--dry-run")["proposal"]
    project.write("build.py", BUILD)
    project.protocol(TIERS)
    assert gate("init")["tiers"]["web"]["lint"]["total"] == 1
    project.commit()
    project.break_the_cap()
    project.replace("build.py", "100", "200")
    assert gate("status")["last_decision"] == "PROCEED"
    assert gate("eval")["decision"] == "STOP"
    assert gate("check")["cached"]
    project.replace(FEE_TESTS, "== 20", "== 25")
    assert gate("eval")["decision"] == "REVIEW"
    assert gate("accept", "--reason", "The cap rose")["decision"] == "PROCEED"
    assert gate("update", "--reason", "The page grew")["updated"]
    assert [point["id"] for point in gate("report")["history"]] == ["BL-001", "BL-002"]


def test_further_properties_are_allowed(signal_with):
    Draft202012Validator.check_schema(SCHEMA)
    signal = signal_with() | {"later": 1}
    signal["violations"][0]["later"] = signal["tiers"]["sample"]["later"] = 1
    VALIDATOR.validate(signal)


@pytest.mark.parametrize(
    "wrong", [{"decision": "MAYBE"}, {"schema": 2}, {"violations": [{}]}, {"tiers": {"a": {}}}, {"untested": {"a": 1}}]
)
def test_a_wrong_signal_is_refused(signal_with, wrong):
    assert not VALIDATOR.is_valid(signal_with() | wrong)


def test_the_manual_names_every_property():
    manual = (Path(__file__).parents[2] / "docs/signal.md").read_text()
    names = [*SCHEMA["properties"], *(name for part in SCHEMA["$defs"].values() for name in part.get("properties", ()))]
    assert [name for name in names if f"`{name}`" not in manual] == []
