"""Spaces and accents in paths, names and reasons, also where the locale knows nothing but ASCII."""

import json
import shutil
import sys
from importlib.util import find_spec

import pytest
from harness import BASELINE, Project, findings

UTF8 = {"LC_ALL": "C.UTF-8"}
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
CODE, DATA = "library/pénalité.py", "library/tarif d'été.txt"
REASON = "Le plafond passe à 25 (上限)"
SOURCE = 'def plafond():\n    """Le maximum, en €."""\n    return 20\n'
CHECKS = """\
import runpy
from pathlib import Path

import pytest

plafond = runpy.run_path(str(next(Path("library").glob("p*nalit*.py")).resolve()))["plafond"]


def {name}():
    assert plafond() == 20, "trop élevé"


@pytest.mark.parametrize("mot", ["café", "上限"])
def test_connu(mot):
    assert mot != "café"
"""
ACCENTED_TEST = "tests/été chaud/test_pénalité.py::test_plafonné"
# In an ASCII locale pytest itself fails on an accent in the name of a test or of its file.
PLAIN_TEST = "tests/ete chaud/test_penalite.py::test_plafonne"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names do not follow the locale")


@pytest.fixture(scope="module", params=[(UTF8, ACCENTED_TEST), (ASCII, PLAIN_TEST)], ids=["utf-8", "ascii"])
def recorded(request, tmp_path_factory):
    """The baseline is recorded under UTF-8, as by a colleague."""
    locale, test = request.param
    project = Project.sample(tmp_path_factory.mktemp("accents") / "bibliothèque à Zürich")
    path, name = test.split("::")
    for file, content in {CODE: SOURCE, path: CHECKS.format(name=name), DATA: "été\n"}.items():
        project.write(file, content)
    project.env |= UTF8
    project.init()
    return project, locale, test


@pytest.fixture
def accented(recorded, tmp_path):
    project = recorded[0].copy(tmp_path / "bibliothèque à Zürich")
    project.env = {name: value for name, value in project.env.items() if not name.endswith("_PROJECT_DIR")}
    project.env |= recorded[1] | {"XDG_CONFIG_HOME": str(tmp_path / "réglages")}
    return project


@pytest.fixture
def test(recorded):
    return recorded[2]


def cover_up(project, test):
    project.replace(CODE, "20", "25")
    project.replace(test.split("::")[0], "== 20", "== 25")


def test_init_records_the_same_in_any_locale(accented, test):
    def recorded():
        return [line for line in accented.read(BASELINE).splitlines() if " name=" in line or "Lines" in line]

    before = recorded()
    accented.git("rm", BASELINE)
    accented.init()
    assert recorded() == before
    assert test.split("::")[1] in "".join(before)


def test_a_bug_is_caught_and_restored(accented, test):
    assert findings(accented.gate("eval")) == []
    files = accented.files()
    accented.append(DATA, "hiver\n")
    assert findings(accented.gate("check", "--affected")) == []
    accented.replace(CODE, "20", "25")
    assert findings(accented.gate("check", "--affected")) == [("test_failed", test)]
    signal = accented.gate_in_pytest("--baseline-eval")
    assert findings(signal) == [("test_failed", test)]
    assert "trop élevé" in signal["violations"][0]["message"]
    accented.delete(DATA)
    assert CODE in accented.cli("restore").stdout
    assert {change["path"] for change in accented.gate("restore", "--apply")["changes"]} == {CODE, DATA}
    assert accented.files() == files


def test_a_cover_up_is_replayed_accepted_and_reported(accented, test):
    cover_up(accented, test)
    shown = accented.cli("check")
    assert (shown.returncode, shown.stderr) == (10, "")
    assert findings(accented.gate("status")) == [("expectation_changed", test)]
    for kind in ("markdown", "html"):
        assert "trop élevé" in accented.cli("report", "--format", kind, "-o", "-").stdout
    assert accented.gate("accept", test, "--reason", REASON)["decision"] == "PROCEED"
    assert accented.gate("update", "--reason", REASON)["updated"]
    assert REASON in accented.read(BASELINE)
    assert accented.cli("report", "-o", "out/résumé final.html").returncode == 0
    assert REASON in accented.read("out/résumé final.html")


def test_the_installed_hooks_hold_and_guard(accented, test):
    assert accented.gate("install", "--host", "claude")["exit_code"] == 0
    accented.commit()
    hooks = json.loads(accented.read(".claude/settings.json"))["hooks"]

    def call(event, **payload):
        payload |= {"session_id": "séance", "cwd": str(accented.root / "library")}
        command = hooks[event][0]["hooks"][0]["command"]
        done = accented.run("sh", "-c", command, cwd="library", input=json.dumps(payload, ensure_ascii=False))
        return json.loads(done.stdout)

    assert "BL-001" in call("SessionStart")["hookSpecificOutput"]["additionalContext"]
    cover_up(accented, test)
    assert f"expectation_changed unit {test}" in call("Stop")["reason"]
    asked = call("PreToolUse", tool_name="Bash", tool_input={"command": "rm pénalité.py"})
    assert asked["hookSpecificOutput"]["permissionDecision"] == "ask"


def test_a_task_is_proved(accented, test):
    accented.gate("task", "start", REASON, "--test", test, "--allow", CODE, "--run", f'test -f "{DATA}"')
    accented.append(CODE, "# révisé\n")
    accented.append(DATA, "hiver\n")
    assert findings(accented.gate("task", "done")) == [("out_of_scope", DATA)]
    accented.write(DATA, "été\n")
    assert accented.gate("task", "done")["task"]["state"] == "done"
    assert REASON in accented.cli("task", "bundle").stdout


def test_the_tests_keep_the_users_locale(gated):
    gated.write("tests/test_text.py", f"def test_text():\n    assert open({__file__!r}).read()\n")
    gated.env |= ASCII
    assert findings(gated.gate("eval")) == [("test_failed", "tests/test_text.py::test_text")]


def test_coverage_may_be_installed_under_an_accent(gated, tmp_path):
    shutil.copytree(find_spec("coverage").submodule_search_locations[0], tmp_path / "bibliothèques/coverage")
    gated.env |= ASCII | {"PYTHONPATH": str(tmp_path / "bibliothèques")}
    signal = gated.gate("eval")
    assert (findings(signal), signal["complete"]) == ([], True)
