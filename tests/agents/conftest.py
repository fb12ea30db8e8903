import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may read or write the real home's settings."""
    folder = tmp_path / "home"
    folder.mkdir(exist_ok=True)
    monkeypatch.setenv("HOME", str(folder))
    for name in ("XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "CI"):
        monkeypatch.delenv(name, raising=False)
    return folder
