"""What README.md, docs/ and `--help` show to a reader."""

import contextlib
import functools
import io
import re
from pathlib import Path

from markdown_it import MarkdownIt

from pytest_baseline.cli import COMMANDS, parsing

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))]
_COMMAND = re.compile(r"pytest-baseline [a-z-]|pytest --baseline-")


@functools.cache
def tokens(page):
    """Blocks, each followed by what is inline in it."""
    blocks = MarkdownIt().enable("table").parse((ROOT / page).read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def fences(page, *languages):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info in languages]


def spans(page):
    return [token.content for token in tokens(page) if token.type == "code_inline"]


@functools.cache
def help_of(command):
    with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
        parsing.run([*command.split(), "--help"])
    return re.sub(r"\x1b\[[\d;]*m", "", text.getvalue())


def command_names():
    """Such as `task` and `task start`."""
    actions = (f"{name} {each}" for name in COMMANDS for each in re.findall(r"(?m)^    ([a-z-]+) ", help_of(name)))
    return [*COMMANDS, *actions]


def examples(command):
    lines = help_of(command).partition("\nexamples:\n")[2].splitlines()
    return [line.strip().partition("  ")[0] for line in lines if _COMMAND.match(line.strip())]


def shown_commands():
    """Each once, without its prompt, its comment and what it is piped into."""
    lines = [line for name in ("", *COMMANDS) for line in examples(name)]
    for page in PAGES:
        lines += [span for span in spans(page) if "…" not in span]
        lines += "".join(fences(page, "", "sh", "console")).replace("\\\n", " ").splitlines()
    bare = (" ".join(re.split(r" # | \| ", line.removeprefix("$ "))[0].split()) for line in lines)
    return sorted({line for line in bare if _COMMAND.match(line)})
