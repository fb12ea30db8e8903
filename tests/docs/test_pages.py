"""Links lead somewhere, examples parse, and the flags in the docs are those of the product."""

import re

import pytest
from manual import PAGES, ROOT, command_names, examples, fences, help_of, spans, tokens

from pytest_baseline.model.finding import DEFAULT_SEVERITIES
from pytest_baseline.model.protocol import DEFAULT_THRESHOLDS, Tier
from pytest_baseline.store import contract_file, protocol_file

FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def targets(page):
    found = (token.attrs.get("href") or token.attrs.get("src") for token in tokens(page))
    return sorted({target for target in found if target and "://" not in target})


def anchors(page):
    titles = (
        inline
        for opening, inline in zip(tokens(page), tokens(page)[1:], strict=False)
        if opening.type == "heading_open"
    )
    return {re.sub(r"[^\w -]", "", title.content.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize(("page", "target"), [(page, target) for page in PAGES for target in targets(page)])
def test_a_link_leads_somewhere(page, target):
    name, _, anchor = target.partition("#")
    path = (ROOT / page).parent / name if name else ROOT / page
    assert path.exists()
    assert not anchor or anchor in anchors(path)


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {target.partition("#")[0] for target in targets("README.md")} == set()


@pytest.mark.parametrize("page", [page for page in PAGES if fences(page, "toml", "markdown")])
def test_protocols_and_contracts_parse(page):
    for text in fences(page, "toml", "markdown"):
        if text.startswith("goal"):
            assert len(contract_file.parse(page, text.encode()).criteria) == text.count("[criteria.")
        else:
            protocol = text if "```" in text else f"```toml\n{text}```\n"
            assert len(protocol_file.parse(protocol.encode()).tiers) == text.count("[tiers.")


def test_the_findings_are_listed_with_their_severities():
    rows = re.findall(r"(?m)^\| (`.*?) \|.*\| (STOP|REVIEW) \|$", (ROOT / "docs/decision.md").read_text("utf-8"))
    assert {name.strip("` "): severity for names, severity in rows for name in names.split(",")} == DEFAULT_SEVERITIES


def test_the_protocols_keys_and_defaults_are_listed():
    assert vars(Tier("unit")).keys() - set(spans("docs/protocol.md")) == {"name"}
    table = (ROOT / "docs/protocol.md").read_text("utf-8").partition("## Thresholds")[2]
    listed = protocol_file.parse(f"```toml\n[tiers.unit]\npytest = []\n```\n{table}".encode()).policy.thresholds
    assert listed == {(metric, ""): threshold for metric, threshold in DEFAULT_THRESHOLDS.items()}


@pytest.mark.parametrize("command", command_names())
def test_help_has_an_example(command):
    assert any(example.startswith(f"pytest-baseline {command}") for example in examples(command))


def test_a_flag_beside_a_command_is_one_of_its_own():
    """Such as `eval --ref`, in running text."""
    names = sorted(command_names(), key=len, reverse=True)
    for page in PAGES:
        for span in spans(page):
            if name := next((name for name in names if span.startswith(f"{name} ")), None):
                assert set(FLAG.findall(span)) <= set(FLAG.findall(help_of(name))), f"{page}: {span}"


def test_every_flag_is_in_the_docs():
    """Those of `ci` are the action's inputs."""
    text = " ".join((ROOT / page).read_text("utf-8") for page in PAGES)
    helps = " ".join(help_of(name).partition("examples:")[0] for name in command_names() if not name.startswith("ci"))
    assert set(FLAG.findall(helps)) <= set(FLAG.findall(text))
