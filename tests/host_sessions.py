"""Runs a session of a real agent host against a mock model, with no account and a home folder of its own.

BASELINE_TEST_HOSTS names a folder with `claude`, `codex`, `gemini`, `opencode1` and `opencode2`, each an npm prefix.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

_PROMPT = "Change the cap"
_QUIET = (
    *(
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
        "DISABLE_AUTOUPDATER",
        "DISABLE_TELEMETRY",
        "DISABLE_ERROR_REPORTING",
    ),
    *(
        f"OPENCODE_DISABLE_{name}"
        for name in ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS", "SHARE")
    ),
)
_CODEX = """\
model = "gpt-5.5"  # only a model that Codex knows is offered apply_patch
model_provider = "mock"
check_for_update_on_startup = false
sandbox_mode = "danger-full-access"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = {{ plugins = false, apps = false, api_key_model_discovery = false }}
model_providers.mock = {{ name = "mock", base_url = "{url}/v1", wire_api = "responses" }}
projects.{root}.trust_level = "trusted"
"""


class Host:
    """Skips the test where the host is not installed."""

    def __init__(self, name, project):
        folder = os.environ.get("BASELINE_TEST_HOSTS") or pytest.skip("BASELINE_TEST_HOSTS is not set")
        self.name, self.project, self.home = name, project, project.root.with_name("home")
        self.program = Path(folder, name, "node_modules", ".bin", name.rstrip("12")).absolute()
        if not self.program.exists():
            pytest.skip(f"{self.program} is absent")
        self.home.mkdir(exist_ok=True)
        kept = {key: value for key, value in project.env.items() if key == "PATH" or key.startswith("PYTEST_")}
        self.env = {**kept, **dict.fromkeys(_QUIET, "1"), "HOME": str(self.home), "npm_config_offline": "true"}

    @contextmanager
    def session(self, model):
        """Yields the output of one prompt. OpenCode's server stays up meanwhile, for what its plugin sends later."""
        if self.name.startswith("opencode"):
            with self._opencode(model.url) as arguments:
                yield self._run(*arguments)
        else:
            yield self._run(*getattr(self, f"_{self.name}")(model.url))

    def _run(self, *arguments):
        done = subprocess.run(
            [self.program, *arguments], **self._process(), capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def _process(self):
        return {"cwd": self.project.root, "env": self.env, "stdin": subprocess.DEVNULL}

    def _configure(self, name, content):
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(content if isinstance(content, str) else json.dumps(content))

    def _claude(self, url):
        self.env |= {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "dummy"}
        options = ("--output-format", "stream-json", "--verbose", "--permission-mode", "acceptEdits")
        return "-p", _PROMPT, *options, "--allowedTools", "Bash"

    def _codex(self, url):
        self._configure(".codex/config.toml", _CODEX.format(url=url, root=json.dumps(str(self.project.root))))
        return "exec", "--dangerously-bypass-hook-trust", _PROMPT

    def _gemini(self, url):
        settings = {
            "general": {"enableAutoUpdate": False},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
        }
        self._configure(".gemini/settings.json", settings)
        self.env |= {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "dummy", "GEMINI_CLI_TRUST_WORKSPACE": "true"}
        return "-m", "gemini-2.5-flash", "--yolo", "-p", _PROMPT

    @contextmanager
    def _opencode(self, url):
        options = {"baseURL": f"{url}/v1", "apiKey": "dummy"}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"m": {}}}
        settings = {"model": "mock/m", "enabled_providers": ["mock"], "provider": {"mock": provider}}
        self._configure(".config/opencode/opencode.json", settings)
        self.env |= {"OPENCODE_PASSWORD": "dummy"} if self.name == "opencode2" else {}
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command, log = [self.program, "serve", "--hostname", "127.0.0.1", "--port", str(port)], self.home / "serve.log"
        with (
            log.open("w") as output,
            subprocess.Popen(command, **self._process(), stdout=output, stderr=output) as server,
        ):
            try:
                assert eventually(lambda: f":{port}" in log.read_text()), log.read_text()
                yield "run", "--attach" if self.name == "opencode1" else "--server", f"http://127.0.0.1:{port}", _PROMPT
            finally:
                server.kill()


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return met
