import shutil

import pytest

from pytest_baseline.render.html import html
from pytest_baseline.render.terminal import inert

CONTRASTS = """() => {
  const parts = colour => colour.match(/[\\d.]+/g).map(Number);
  const behind = element => {
    if (!element) return [255, 255, 255];
    const [red, green, blue, alpha = 1] = parts(getComputedStyle(element).backgroundColor);
    return behind(element.parentElement).map((under, i) => alpha * [red, green, blue][i] + (1 - alpha) * under);
  };
  const light = colour => [.2126, .7152, .0722].reduce((sum, weight, i) =>
    sum + weight * (colour[i] <= 10 ? colour[i] / 3294 : ((colour[i] / 255 + .055) / 1.055) ** 2.4), .05);
  return [...document.body.querySelectorAll("*")]
    .filter(element => [...element.childNodes].some(node => node.nodeType == 3 && node.data.trim()))
    .map(element => light(parts(getComputedStyle(element).color)) / light(behind(element)));
}"""
OPEN_ALL = "document.querySelectorAll('details').forEach(details => details.open = true)"


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a signal's page, which must ask for nothing else and log no error."""
    page, file, heard = browser.new_page(offline=True), tmp_path / "report.html", []
    page.on("request", lambda request: heard.append(request.url))
    page.on("console", lambda message: heard.append(message.text))

    def visit(signal, width=1100, scheme="light"):
        file.write_bytes(html(signal).encode())
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        page.goto(file.as_uri())
        return page

    yield visit
    page.close()
    assert set(heard) == {file.as_uri()}


def test_the_verdict_comes_first_and_old_stands_beside_new(visit, signal_with):
    page = visit(signal_with())
    assert page.locator("h1").inner_text().split() == ["STOP", "Sample"]
    titles = ["Findings", "Tiers", "Artifact sizes", "Uncovered changed lines", "Slowest tests", "Trends", "Notes"]
    assert page.locator("h2").all_inner_texts() == titles
    assert page.locator("mark").all_inner_texts() == ["20", "25"]
    old, new = (mark.bounding_box() for mark in page.locator("mark").all())
    assert old["y"] == new["y"] and old["x"] < new["x"]
    dots = page.get_by_role("img", name="Line coverage, from 20.0% to 60.0%").locator("circle").all()
    first, second, third = (dot.bounding_box() for dot in dots)
    assert first["x"] < second["x"] < third["x"] and first["y"] > second["y"] > third["y"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_enough_contrast(visit, signal_with, scheme):
    ratios = visit(signal_with(), scheme=scheme).evaluate(CONTRASTS)
    assert (sorted(ratios)[len(ratios) // 2] > 1) == (scheme == "dark")
    assert min(max(ratio, 1 / ratio) for ratio in ratios) >= 4.5


@pytest.mark.parametrize("width", [320, 768])
def test_nothing_is_wider_than_a_small_screen(visit, signal_with, width):
    page = visit(signal_with("long_" * 60, failures=30), width)
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_keyboard_reaches_and_opens_everything(visit, signal_with):
    page = visit(signal_with(failures=30))
    for _ in range(page.locator("a, summary, [tabindex]").count()):
        page.keyboard.press("Tab")
        if page.locator("details:not([open]) > summary:focus").count():
            assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
            page.keyboard.press("Enter")
    assert page.locator("details:not([open])").count() == 0
    assert page.evaluate("[...document.links].every(link => document.querySelector(link.hash))")


def test_users_text_is_inert(visit, signal_with, awkward):
    tags = "[...new Set([...document.querySelectorAll('*')].map(element => element.tagName))].sort()"
    expected = visit(signal_with(failures=30)).evaluate(tags)
    page = visit(signal_with(awkward, failures=30))
    assert page.evaluate(tags) == expected
    assert page.locator("#planted").count() == 0
    assert page.title().startswith("STOP: ")
    assert page.locator("#notes li").text_content() == "\n".join(map(inert, awkward.split("\n")))


def test_a_flood_of_findings_is_all_there_in_few_elements(visit, signal_with):
    page = visit(signal_with(failures=100_000))
    assert page.locator("*").count() < 2000
    page.get_by_text("99,975 more findings").click()
    assert "test_99999" in page.locator(".rest pre").last.text_content()
