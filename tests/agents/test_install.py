import json
import shutil
import tomllib

import pytest
from harness import Project

from pytest_baseline.agents import install, jsonc, optional, wiring
from pytest_baseline.agents.hosts import HOSTS
from pytest_baseline.cli import main
from pytest_baseline.store.packaged import packaged

EVERY = [word for host in HOSTS for word in ("--host", host)]
SKILL = ".agents/skills/regression-checking/SKILL.md"
RECEIPT = ".agents/pytest-baseline/installed.json"
CLAUDE = ".claude/settings.json"
THEIRS = {
    CLAUDE: '{\n\t"hooks": {\n\t\t"Stop": [{"hooks": [{"type": "command", "command": "say é"}]}]\n\t}\n}',
    ".mcp.json": '{"mcpServers": {"db": {"command": "db"}}}',
    ".gemini/settings.json": '// mine\n{\n    "ui": {"theme": "a//b"} /* , */ // dark\n}\n',
    "opencode.jsonc": '{\n  // why\n  "permission": {\n    "skill": "ask", // careful\n  },\n  "mcp": {},\n}\n',
    ".codex/config.toml": '# mine\nmodel = "x"  # fast\n\n[mcp_servers.db]\ncommand = "db"',
    ".cursor/mcp.json": "",
}


@pytest.fixture
def here(tmp_path, monkeypatch, capsys):
    """An empty project whose `call` runs a command in this process."""
    project = Project(tmp_path / "project")
    project.write(".git/HEAD", "")
    monkeypatch.chdir(project.root)
    monkeypatch.setattr(install, "has_sdk", lambda: True)

    def call(*args):
        code = main([*args, "--json"])
        signal = json.loads(capsys.readouterr().out)
        assert code == signal["exit_code"]
        return signal

    project.call = call
    return project


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Stands in for a release that words a skill anew, drops a reference and gives Claude Code's stop a matcher."""

    def release():
        for folder in ("skills", "commands", "refs", "templates"):
            shutil.copytree(packaged(folder), tmp_path / "release" / folder)
        for skill in (tmp_path / "release").glob("skills/*/SKILL.md"):
            skill.write_text(skill.read_text() + "New advice.\n")
        (tmp_path / "release/refs/source-controls.md").unlink()
        monkeypatch.setattr(wiring, "packaged", lambda folder: tmp_path / "release" / folder)
        monkeypatch.setattr(wiring, "EVENTS", [(event, names, {"claude": "new"}) for event, names, _ in wiring.EVENTS])

    return release


def tree(root):
    return {path.relative_to(root).as_posix(): path.is_file() and path.read_bytes() for path in root.rglob("*")}


def test_a_dry_run_lists_what_install_then_does(here, capsys):
    before = tree(here.root)
    planned = here.call("install", *EVERY, "--dry-run")
    assert main(["install", "--host", "Claude", "--dry-run"]) == 0
    assert f"  create  {CLAUDE}\n" in capsys.readouterr().out
    assert tree(here.root) == before
    assert here.call("install", *EVERY)["changes"] == planned["changes"]
    installed = tree(here.root)
    assert {change["action"] for change in here.call("uninstall", "--dry-run")["changes"]} == {"delete"}
    assert tree(here.root) == installed


@pytest.mark.parametrize("scope", [(), ("--global",)])
@pytest.mark.parametrize("host", HOSTS)
def test_install_twice_changes_nothing_and_uninstall_leaves_no_trace(here, tmp_path, host, scope):
    before = tree(tmp_path)
    assert here.call("install", "--host", host, *scope)["changes"]
    installed = tree(tmp_path)
    assert all(name.startswith("home" if scope else "project") for name in installed.keys() - before.keys())
    assert here.call("install", *scope)["changes"] == []
    assert tree(tmp_path) == installed
    here.call("uninstall", *scope)
    assert tree(tmp_path) == before


@pytest.mark.parametrize("save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["clean", "windows"])
def test_settings_and_comments_survive_byte_for_byte(here, save):
    for name, text in THEIRS.items():
        here.write(name, save(text))
    before = tree(here.root)
    assert here.call("install", *EVERY)["exit_code"] == 0
    text = {name: here.read(name).removeprefix("\ufeff") for name in THEIRS}
    theirs, ours = jsonc.read(text[CLAUDE])["hooks"]["Stop"]
    assert theirs["hooks"][0]["command"] == "say é"
    assert ours["hooks"][0]["timeout"] == 300
    assert jsonc.read(text[".gemini/settings.json"])["hooks"]["AfterAgent"][0]["hooks"][0]["timeout"] == 300_000
    assert "/* , */ // dark" in text[".gemini/settings.json"]
    skills = list(jsonc.read(text["opencode.jsonc"])["permission"]["skill"].items())
    assert skills == [("*", "ask"), ("test-baselining", "allow"), ("regression-checking", "allow")]
    assert list(tomllib.loads(text[".codex/config.toml"])["mcp_servers"]) == ["db", "pytest-baseline"]
    here.call("uninstall")
    assert tree(here.root) == before


def test_committed_files_hold_no_path_of_this_machine(here, tmp_path):
    here.call("install", *EVERY)
    for name, content in tree(here.root).items():
        if content and not name.startswith(".baseline"):
            assert not [
                path
                for path in (tmp_path, packaged("skills").parent, install.__file__)
                if str(path).encode() in content
            ]
            assert here.read(".baseline/interpreter").strip().encode() not in content


def test_an_upgrade_refreshes_only_what_was_not_edited(here, upgrade):
    here.call("install", "--host", "agents", "--host", "claude")
    here.append(SKILL, "House rule.\n")
    other = ".agents/skills/test-baselining/SKILL.md"
    here.write(other, "\ufeff" + here.read(other).replace("\n", "\r\n"))
    upgrade()
    for _ in range(2):
        assert f"{SKILL} has your edits, and is left alone" in here.call("install")["notes"]
    assert here.read(SKILL).endswith("House rule.\n")
    assert here.read(other).endswith("New advice.\n")
    assert [group["matcher"] for group in json.loads(here.read(CLAUDE))["hooks"]["Stop"]] == ["new"]
    assert not list(here.root.rglob("source-controls.md"))
    here.call("uninstall")
    assert [name for name, content in tree(here.root).items() if content] == [SKILL]


def test_an_edited_hook_is_kept_and_not_doubled(here, upgrade):
    here.call("install", "--host", "claude")
    here.replace(CLAUDE, '"timeout": 300', '"timeout": 900')
    edited = here.read(CLAUDE)
    upgrade()
    assert f"hooks.Stop in {CLAUDE} has your edits, and is left alone" in here.call("install")["notes"]
    assert here.read(CLAUDE) == edited


def test_what_the_user_adds_later_outlives_uninstall(here):
    here.call("install", "--host", "claude", "--host", "codex", "--host", "opencode")
    here.write(CLAUDE, jsonc.put(here.read(CLAUDE), ("hooks", "Stop", 1), {"hooks": []}))
    here.append(".codex/config.toml", "\n# theirs\n[tui]\nx = 1\n")
    assert "$schema" in jsonc.read(here.read("opencode.json"))  # or OpenCode would edit the file to add it
    here.call("uninstall")
    assert json.loads(here.read(CLAUDE)) == {"hooks": {"Stop": [{"hooks": []}]}}
    assert here.read(".codex/config.toml") == "\n# theirs\n[tui]\nx = 1\n"
    assert not (here.root / "opencode.json").exists()


def test_the_users_own_files_and_permissions_are_never_ours(here):
    here.write(".opencode/commands/test-baseline.md", "mine")
    here.write(
        "opencode.json", '{"permission": {"skill": {"test-baselining": "allow", "regression-checking": "deny"}}}'
    )
    before = tree(here.root)
    here.call("install", "--host", "opencode")
    assert json.loads(here.read("opencode.json"))["permission"]["skill"]["regression-checking"] == "deny"
    here.call("uninstall")
    assert tree(here.root) == before


@pytest.mark.parametrize(
    "name", ["opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"]
)
def test_opencode_uses_the_settings_file_that_is_there(here, name):
    here.write(name, "{}")
    here.call("install", "--host", "opencode")
    assert list(here.root.rglob("opencode.json*")) == [here.root / name]
    assert list(json.loads(here.read(name))) == ["permission", "mcp"]


def test_global_folders_that_were_moved_are_followed(here, tmp_path, monkeypatch):
    for variable in ("XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    here.call("install", "--global", *EVERY)
    moved = {"XDG_CONFIG_HOME/opencode/opencode.json", "CLAUDE_CONFIG_DIR/.claude.json", "CODEX_HOME/hooks.json"}
    assert moved <= tree(tmp_path).keys()
    assert "hook stop --host codex --global" in (tmp_path / "CODEX_HOME/hooks.json").read_text()


def test_a_linked_private_file_stays_linked_and_private(here, home):
    real = home / "dotfiles.json"
    real.write_text("{}")
    real.chmod(0o600)
    (home / ".claude.json").symlink_to(real)
    here.call("install", "--global", "--host", "claude")
    assert "pytest-baseline" in json.loads(real.read_text())["mcpServers"]
    assert real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("linked", [False, True])
def test_removing_one_host_keeps_what_another_needs(here, linked):
    if linked:
        (here.root / ".claude").mkdir()
        (here.root / ".claude/skills").symlink_to("../.agents/skills")
    here.call("install", "--host", "claude", "--host", "codex", "--host", "gemini")
    assert here.call("uninstall", "--host", "claude", "--host", "codex")["hosts"] == ["claude", "codex"]
    assert (here.root / SKILL).exists()
    assert not (here.root / ".codex").exists()
    assert here.call("install")["changes"] == []


def test_a_project_cannot_steer_a_write_out_of_itself(here, home):
    (here.root / ".cursor").symlink_to(home)
    here.call("install", "--host", "cursor")
    assert tree(home) == {}
    (home / "copy.md").write_text(here.read(SKILL))
    here.replace(RECEIPT, SKILL, "../home/copy.md")
    assert "../home/copy.md leads out of the project, and is left alone" in here.call("uninstall")["notes"]
    assert (home / "copy.md").exists()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (CLAUDE, '{"hooks": '),
        (CLAUDE, "[]"),
        (CLAUDE, '{"hooks": {"Stop": {}}}'),
        pytest.param(CLAUDE, "[" * 200_000, id="deep"),
        (".codex/config.toml", "model = "),
        (".codex/config.toml", "mcp_servers = {}"),
        (RECEIPT, "<<<<<<< HEAD"),
        (RECEIPT, '{"version": 99}'),
    ],
)
def test_a_file_that_cannot_be_edited_stops_the_whole_install(here, name, text):
    here.write(name, text)
    before = tree(here.root)
    signal = here.call("install", *EVERY)
    assert signal["exit_code"] == 4
    assert name in signal["summary"]
    assert tree(here.root) == before


def test_the_home_is_no_project(here, home, monkeypatch):
    monkeypatch.chdir(home)
    assert "--global" in here.call("install", "--host", "claude")["summary"]
    assert tree(home) == {}


def test_with_no_host_named_those_in_use_are_chosen(here, monkeypatch):
    monkeypatch.setenv("PATH", "")
    here.write("GEMINI.md", "")
    here.write("src/x.py", "")
    monkeypatch.chdir(here.root / "src")
    assert here.call("install")["hosts"] == ["agents", "gemini"]
    assert (here.root / SKILL).exists()


def test_without_the_sdk_no_server_is_wired_until_it_comes(here, monkeypatch):
    with monkeypatch.context() as without:
        without.setattr(install, "has_sdk", lambda: False)
        assert any("extra `mcp`" in note for note in here.call("install", "--host", "claude")["notes"])
        assert not (here.root / ".mcp.json").exists()
    assert {"action": "create", "path": ".mcp.json"} in here.call("install")["changes"]


def states(signal):
    return {row["name"]: row["state"] for row in signal["optional"]}


def test_a_decision_sticks_until_its_source_changes(here, monkeypatch):
    assert states(here.call("install", "--host", "agents")) == {"grilling": "pending"}
    here.call("install", "--optional", "grilling=declined")
    again = here.call("install")
    assert (states(again), again["notes"]) == ({"grilling": "declined"}, [])
    accepted = here.call("install", "--optional", "grilling=accepted")
    assert "npx skills add mattpocock/skills --skill grilling" in accepted["next_actions"]
    assert not list(here.root.rglob("grilling"))
    here.write(".agents/skills/grilling/SKILL.md", "")
    assert not any("npx" in action for action in here.call("install")["next_actions"])
    monkeypatch.setattr(optional, "manifest", lambda: {"grilling": {"source": "someone/else", "use": "asks"}})
    assert states(here.call("install")) == {"grilling": "pending"}
    assert here.call("install", "--optional", "grilling=maybe")["exit_code"] == 4


def test_a_stack_hint_shows_only_with_its_stack(here):
    here.write("node_modules/x/package.json", '{"dependencies": {"aurelia": "2"}}')
    assert "aurelia2" not in states(here.call("install", "--dry-run"))
    here.write("apps/web/package.json", '{"dependencies": {"@aurelia/router": "2"}}')
    assert states(here.call("install", "--dry-run"))["aurelia2"] == "pending"
