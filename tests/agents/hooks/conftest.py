import json

import pytest


class Agent:
    """Calls the hooks as a host would, for one session."""

    def __init__(self, project, session="one"):
        self.project, self.session = project, session

    def another(self, session):
        return Agent(self.project, session)

    def hook(self, event, *options, host="claude", **payload):
        payload = {"session_id": self.session, "cwd": str(self.project.root), **payload}
        done = self.project.cli("hook", event, "--host", host, *options, input=json.dumps(payload))
        assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
        return json.loads(done.stdout)

    def start(self, *options, **payload):
        """The briefing."""
        return self.hook("start", *options, **payload)["hookSpecificOutput"]["additionalContext"]

    def stop(self, *options, **payload):
        return self.hook("stop", *options, **payload)

    def held(self, *options, **payload):
        """Why the agent is sent back."""
        answer = self.stop(*options, **payload)
        assert answer.get("decision") == "block", answer
        return answer["reason"]

    def told(self, *options, **payload):
        """What the user is shown when the agent is let go."""
        answer = self.stop(*options, **payload)
        assert answer.keys() == {"systemMessage"}, answer
        return answer["systemMessage"]

    def count_runs(self):
        """Returns a function that tells how often the suite has run since."""
        tally = self.project.root.with_name("tally")
        tally.touch()
        counting = (
            f"\n\ndef pytest_sessionstart():\n    with open({str(tally)!r}, 'a') as file:\n        file.write('.')\n"
        )
        self.project.append("tests/conftest.py", counting)
        self.project.commit()
        return lambda: len(tally.read_text())


@pytest.fixture
def agent(gated, tmp_path):
    gated.env = {name: value for name, value in gated.env.items() if not name.endswith("_PROJECT_DIR")}
    gated.env["XDG_CONFIG_HOME"] = str(tmp_path / "config")
    return Agent(gated)
