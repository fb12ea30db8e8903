"""The tables in `refs/` are those of the code. On a failure, paste the table from the message into the page."""

from pathlib import Path

import pytest

from pytest_baseline.detect.layout import GENERATED, ILLUSTRATIVE, VENDORED
from pytest_baseline.detect.node.builds import BUNDLERS, ON_VITE
from pytest_baseline.vcs.roots import MARKERS

REFS = Path(__file__).parents[2] / "refs"


def table(head, rows):
    def cell(values):
        return ", ".join(f"`{value}`" for value in values if value) or "asked for"

    return "\n".join([f"| {head} |", "|---|---|", *(f"| {name} | {cell(values)} |" for name, values in rows)]) + "\n\n"


TABLES = {
    "source-controls.md": table("System | Marker at the root", MARKERS.items()),
    "backends-ref.md": table(
        "Kind | Folders",
        [("Vendored", sorted(VENDORED)), ("Illustrative", sorted(ILLUSTRATIVE)), ("Generated", sorted(GENERATED))],
    ),
    "frontend-refs.md": table(
        "Build | Default `artifacts`",
        [(bundler.name, [bundler.output]) for bundler in BUNDLERS]
        + [(f"Vite with `{name}`", [output]) for name, output in ON_VITE.items()],
    ),
}


@pytest.mark.parametrize("page", TABLES)
def test_the_page_holds_the_codes_table(page):
    assert TABLES[page] in (REFS / page).read_text("utf-8"), TABLES[page]
