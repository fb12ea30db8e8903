import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pytest_baseline.gate.signals import blank
from pytest_baseline.render.markdown import markdown
from pytest_baseline.render.terminal import inert

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*"`|\\*_~#@<>[]()!&$:-+=.1a \n\r\t", "```", "::", "assert ", "<b>", "&amp;", "##[", "www.a.org"]


def tokens(text):
    return [token for block in PARSER.parse(text) for token in block.children or [block]]


def structure(text):
    """All but text and code. A message's further lines get a code block of their own."""
    return [token.type for token in tokens(text) if token.type not in ("text", "code_inline", "inline", "fence")]


def assert_inert(text, harmless):
    assert structure(text) == structure(harmless)
    for token in tokens(text):
        if token.type == "text":  # where hosts look for mentions, references, emoji, links and mathematics
            assert not re.search(r"[@#$<]|GH-\d|:\w+:|www\.\w", token.content)
    assert not re.search(r"^\s*::|##\[", "\n".join(text.splitlines()), re.M)
    text.encode()


def test_sections_come_in_order(signal_with):
    text = markdown(signal_with())
    assert text.startswith("## 🛑 STOP: sample\n")
    titles = ["Findings", "Next", "Tiers", "Artifact sizes", "Uncovered changed lines", "Slowest tests", "Trends"]
    assert re.findall("^### (.*)", text, re.M) == [*titles, "Baselines", "Notes"]
    assert "-    assert fee == 20\n+    assert fee == 25\n" in text
    assert "Baseline 2.0 kB → now 3.0 kB" in text
    assert "| `all artifacts` | 2.0 kB | 3.0 kB | +1.0 kB (+50.0%) |" in text
    assert "| `sample` | 4 | 3-5, 7 |" in text
    assert "| Line coverage | 20.0% (BL-001) | ▁▄█ | 60.0% (this run) |" in text
    assert "- `pytest sample`" in text


def test_users_text_is_inert(signal_with, awkward):
    text = markdown(signal_with(awkward))
    assert_inert(text, markdown(signal_with()))
    quoted = [token.content for token in tokens(text) if token.type == "code_inline"]
    assert quoted.count(inert(awkward)) >= 10  # whole, in table cells too


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=10).map("".join))
def test_any_text_is_inert(signal_with, text):
    if text.partition("\n")[0].strip():
        assert_inert(markdown(signal_with(text)), markdown(signal_with()))


def test_every_limit_is_kept_and_no_block_is_left_open(signal_with):
    signal = signal_with(failures=4)
    whole = markdown(signal)
    assert markdown(signal, limit=len(whole)) == whole
    for limit in [*range(0, len(whole), 23), len(whole) - 1]:
        text = markdown(signal, limit=limit)
        assert len(text) <= limit
        if limit > 150:
            assert text.startswith("## 🛑 STOP")
            assert tokens(text)[-2].type == "em_close"
            shown = len(re.findall(r"^\*\*(STOP|REVIEW)", text, re.M))
            assert shown == 7 or f"Cut to fit: {7 - shown} finding" in text


def test_a_flood_of_findings_leaves_room_for_the_rest(signal_with):
    text = markdown(signal_with(failures=100_000), limit=65_536)
    assert 65_000 < len(text) <= 65_536
    assert "### Next" in text and "### Tiers" in text
    assert f"{100_003 - text.count('**STOP**'):,} findings not shown" in text


def test_with_no_limit_every_finding_is_listed(signal_with):
    assert markdown(signal_with(failures=500)).count("**STOP**") == 500


@pytest.mark.parametrize(
    ("fields", "label"), [({"status": "ERROR"}, "❌ ERROR"), ({}, "NO VERDICT"), ({"exit_code": 0}, "OK")]
)
def test_a_signal_without_a_decision(fields, label):
    assert markdown(blank("that is all", **fields)) == f"## {label}: that is all\n"
