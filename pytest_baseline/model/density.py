"""JSON that is parsed whole takes memory by its number of values, up to 200 bytes each, more than by its size."""

from __future__ import annotations

MOST_VALUES = 10_000_000


def excess(text: str, most: int = MOST_VALUES) -> str:
    """Says what the text has too much of, if it has. Telling strings apart would cost as much as parsing."""
    too_dense = len(text) > most and sum(map(text.count, ",[{")) > most
    return f"has more than {most:,} commas and opening brackets" if too_dense else ""
