"""A model on loopback that speaks the wire formats of Anthropic, OpenAI (both) and Gemini."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Shell(NamedTuple):
    """A reply that has the host run a command with its own shell tool."""

    command: str


class Write(NamedTuple):
    """A reply that has the host write the line "written" to a new file, with its own edit tool."""

    path: object


class MockModel:
    """Gives `script`'s replies in order, each a text, a `Shell` or a `Write`, and then says "done".

    `requests` holds the bodies of the agent's own requests; those that offer no tools, such as for a title, are
    answered and left out.
    """

    def __init__(self, *script):
        self.script, self.requests = list(script), []
        self._arrived = threading.Condition()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def wait_for(self, count, seconds=120):
        with self._arrived:
            return self._arrived.wait_for(lambda: len(self.requests) >= count, seconds)

    def reply_to(self, body):
        """The reply, and a number that is new for each."""
        if not json.loads(body).get("tools"):
            return "done", 0
        with self._arrived:
            self.requests.append(body)
            self._arrived.notify_all()
            return self.script.pop(0) if self.script else "done", len(self.requests)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        path = self.path.partition("?")[0]
        wire = next((wire for ending, wire in _WIRES.items() if path.endswith(ending)), None)
        if wire is None:
            self.send_error(404)
            return
        reply, number = self.server.model.reply_to(body)
        content = "".join(wire(reply, f"call_{number}", json.loads(body))).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


def _data(**fields):
    return f"data: {json.dumps(fields)}\n\n"


def _event(kind, **fields):
    return f"event: {kind}\n" + _data(type=kind, **fields)


def _anthropic(reply, call, request):
    usage = {"input_tokens": 1, "output_tokens": 1}
    if isinstance(reply, Shell):
        block, reason = {"type": "tool_use", "id": call, "name": "Bash", "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps({"command": reply.command})}
    elif isinstance(reply, Write):
        block, reason = {"type": "tool_use", "id": call, "name": "Write", "input": {}}, "tool_use"
        given = {"file_path": str(reply.path), "content": "written\n"}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(given)}
    else:
        block, delta, reason = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply}, "end_turn"
    message = {"id": f"msg_{call}", "role": "assistant", "model": request["model"], "content": [], "usage": usage}
    yield _event("message_start", message=message)
    yield _event("content_block_start", index=0, content_block=block)
    yield _event("content_block_delta", index=0, delta=delta)
    yield _event("content_block_stop", index=0)
    yield _event("message_delta", delta={"stop_reason": reason}, usage=usage)
    yield _event("message_stop")


def _responses(reply, call, request):
    if isinstance(reply, Shell):
        arguments = json.dumps({"cmd": reply.command, "login": False, "yield_time_ms": 30_000})
        item = {"type": "function_call", "call_id": call, "name": "exec_command", "arguments": arguments}
    elif isinstance(reply, Write):
        patch = f"*** Begin Patch\n*** Add File: {reply.path}\n+written\n*** End Patch\n"
        item = {"type": "custom_tool_call", "call_id": call, "name": "apply_patch", "input": patch}
    else:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": reply}]}
    yield _event("response.output_item.done", item=item)
    yield _event("response.completed", response={"id": call})


def _chat(reply, call, request):
    delta, reason = {"content": reply}, "stop"
    if isinstance(reply, Shell):
        name = "bash" if any(tool["function"]["name"] == "bash" for tool in request["tools"]) else "shell"
        function = {"name": name, "arguments": json.dumps({"command": reply.command, "description": "Edit"})}
    elif isinstance(reply, Write):
        [tool] = (tool["function"] for tool in request["tools"] if tool["function"]["name"] == "write")
        key = "filePath" if "filePath" in tool["parameters"]["properties"] else "path"
        function = {"name": "write", "arguments": json.dumps({key: str(reply.path), "content": "written\n"})}
    if not isinstance(reply, str):
        delta, reason = (
            {"tool_calls": [{"index": 0, "id": call, "type": "function", "function": function}]},
            "tool_calls",
        )
    yield _data(choices=[{"index": 0, "delta": delta, "finish_reason": reason}])
    yield "data: [DONE]\n\n"


def _gemini(reply, call, request):
    part = {"text": reply}
    if isinstance(reply, Shell):
        part = {"functionCall": {"name": "run_shell_command", "args": {"command": reply.command}}}
    elif isinstance(reply, Write):
        part = {"functionCall": {"name": "write_file", "args": {"file_path": str(reply.path), "content": "written\n"}}}
    yield _data(candidates=[{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}])


_WIRES = {"/messages": _anthropic, "/responses": _responses, "/completions": _chat, ":streamGenerateContent": _gemini}
