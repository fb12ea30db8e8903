"""What a host asks, and what it is answered."""

from __future__ import annotations

from ...model.errors import GateError

HOSTS = ("claude", "codex", "gemini", "opencode")
BUDGET_SECONDS = 240


class Call:
    def __init__(self, arguments: list[str], payload: dict[str, object]) -> None:
        self.arguments, self.payload = arguments, payload
        self.event = self.host = ""
        self.is_global = False
        self.budget: float = BUDGET_SECONDS
        self.session = self.text("session_id", "conversation_id", "sessionId")

    def text(self, *keys: str) -> str:
        """The first of these fields of the payload that holds some."""
        return next((value for key in keys if isinstance(value := self.payload.get(key), str) and value), "")

    def parse(self) -> None:
        """By hand: argparse takes as long to load as the whole answer may."""
        words = (word for argument in self.arguments for word in argument.split("=", 1))
        for word in words:
            if word == "--host":
                self.host = next(words, "")
            elif word == "--global":
                self.is_global = True
            elif word == "--budget":
                seconds = next(words, "")
                if not seconds.replace(".", "", 1).isdecimal() or not 0 < float(seconds) <= 86_400:
                    raise GateError(f"--budget needs a number of seconds, up to a day, not {seconds!r}")
                self.budget = float(seconds)
            elif self.event:
                raise GateError(f"the hook does not take {word!r}; run `pytest-baseline install` again")
            else:
                self.event = word
        if self.host not in HOSTS:
            raise GateError(f"--host is one of {', '.join(HOSTS)}, not {self.host!r}")


class Answer:
    """`to_agent` is context at the start; at a stop, it holds the agent; before a tool, it refuses the call.

    `question` has the host ask the person. `relayed` is in the host's format.
    """

    def __init__(
        self, *, to_agent: str = "", to_user: str = "", question: str = "", relayed: dict[str, object] | None = None
    ) -> None:
        self.to_agent, self.to_user, self.question, self.relayed = to_agent, to_user, question, relayed
