"""Draws the README's pictures from a real run on tests/sample. Needs playwright and Chromium."""

import os
import pty
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from io import StringIO
from pathlib import Path

from playwright.sync_api import sync_playwright
from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))
from harness import FEE_TESTS, Project  # noqa: E402

THEME = TerminalTheme(
    (22, 26, 33), (230, 233, 239), [(0, 0, 0), (255, 141, 148), (99, 214, 140), *[(242, 191, 85)] * 5]
)
SCREEN = """<body style="margin:0"><pre style="margin:0; padding:18px 22px; white-space:pre-wrap;
font:13px/1.55 monospace; color:{foreground}; background:{background}">{code}</pre>"""


def terminal(project: Project) -> str:
    ours, theirs = pty.openpty()
    project.env |= {"TERM": "xterm", "NO_COLOR": ""}
    subprocess.run(["pytest-baseline", "check"], cwd=project.root, env=project.env, stdout=theirs)
    os.close(theirs)
    output = b""
    with suppress(OSError):  # how a closed terminal ends
        while chunk := os.read(ours, 65536):
            output += chunk
    console = Console(file=StringIO(), record=True, soft_wrap=True)
    console.print(Text.from_ansi("$ pytest-baseline check\n" + output.decode().replace("\r", "").rstrip()))
    return console.export_html(theme=THEME, inline_styles=True, code_format=SCREEN)


with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
    project = Project.sample(Path(folder, "library"))
    project.init()
    project.break_the_cap()
    project.replace(FEE_TESTS, "== 20", "== 25")  # the cover-up: every test passes again
    screen = terminal(project)
    project.cli("report", "--format", "html")

    browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 960, "height": 600}, device_scale_factor=1.5)
    page.goto((project.root / ".baseline/report.html").as_uri())
    tiers = page.locator("#tiers").bounding_box()
    clip = {"x": 0, "y": 0, "width": 960, "height": tiers["y"] + tiers["height"] + 24}
    page.screenshot(path=HERE / "report.png", clip=clip, full_page=True)
    page.goto("about:blank")
    page.set_content(screen)
    page.locator("pre").screenshot(path=HERE / "terminal.png")
