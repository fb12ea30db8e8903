"""The proof bundle's forms, and the tests that a change reaches."""

import json
from importlib.resources import files

import jsonschema
import pytest
from markdown_it import MarkdownIt
from task_work import add_waiver

from pytest_baseline.analysis.impact.reached import reached_by
from pytest_baseline.analysis.impact.touch_map import TouchMap, add

SOURCE = "import os\nRATE = 1\n\n\ndef one():\n    return RATE\n\n\ndef two():\n    return 2\n"


@pytest.mark.parametrize(
    ("edits", "tests"),
    [
        ({"return 2": "return 3"}, ["two"]),
        ({"return 2": "return three()\n\n\ndef three():\n    return 3", "import os": "import re"}, ["two"]),
        ({"RATE = 1": "RATE = 2"}, ["one", "two"]),
        ({"RATE = 1": "RATE = 2", "return 2": "return 3"}, ["one", "two"]),
    ],
)
def test_a_body_reaches_its_callers_and_a_constant_all_of_the_files(edits, tests):
    touches, new = TouchMap(), SOURCE
    for name, key in {"one": "code m.py::one", "two": "code m.py::two", "other": "x"}.items():
        add(touches.tests, name, [touches.number(key)])
    for old, text in edits.items():
        new = new.replace(old, text)
    assert reached_by(touches, "m.py", SOURCE.encode(), new.encode()) == tests


def test_users_text_stays_text_and_the_json_follows_the_schema(gated):
    text = "<script>a</script> | `b` [c](d) @e\n# f"
    gated.gate("task", "start", text, "--attest", text, "--run", f"true {text!r}".replace("`", ""))
    add_waiver(gated)
    gated.write("<img src=x>|.txt", "odd\n")
    gated.gate("task", "attest", "person-1", "--by", text, "--reason", text)
    schema = json.loads((files("pytest_baseline") / "signal.schema.json").read_text())
    for command in (("task", "status"), ("task", "done"), ("report",)):
        signal = gated.gate(*command)
        jsonschema.validate(signal, schema)
    assert signal["task"]["state"] == "done"
    rendered = MarkdownIt("commonmark").enable("table").render(gated.read(".baseline/proof.md"))
    assert rendered.count("<table>") == 3
    assert not any(tag in rendered for tag in ("<script", "<img", "<a ", "<h1"))
    page = gated.cli("report", "--format", "html", "-o", "-").stdout
    assert "&lt;script&gt;a" in page
    assert not any(tag in page for tag in ("<script", "<img"))
