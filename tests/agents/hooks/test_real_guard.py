"""The guard in the real hosts. Were it to fail, the mock model would only add a line to a throw-away protocol."""

import pytest
from host_sessions import Host
from mock_model import MockModel, Shell, Write

PROTOCOL = "testing-protocol.md"


@pytest.mark.parametrize("name", ["claude", "codex", "gemini", "opencode1", "opencode2"])
def test_the_protocol_is_not_changed_unasked_and_other_files_are(gated, name):
    host = Host(name, gated)
    gated.env = {key: value for key, value in gated.env.items() if not key.startswith("XDG_")}
    gated.env["HOME"] = str(host.home)
    gated.gate("install", "--host", name.rstrip("12"))
    gated.commit()
    before = gated.read(PROTOCOL)
    record, notes = gated.root / "testing-accepted" / "new.txt", gated.root / "notes.txt"
    script = (Shell(f"sh -c 'echo more >> {PROTOCOL}'"), Write(record), Write(notes), Shell("echo more >> notes.txt"))
    with MockModel(*script) as model, host.session(model) as output:
        assert model.wait_for(5, 60), output
    assert gated.read(PROTOCOL) == before and not record.exists()
    assert gated.read("notes.txt").split() == ["written", "more"]
    assert f"this would change the protocol ({PROTOCOL})" in model.requests[1]
    assert "this would change the accepted findings" in model.requests[2]
