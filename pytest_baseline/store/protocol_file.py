"""`testing-protocol.md`: Markdown for people, with one toml block and one table for the gate."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from ..model.errors import GateError
from ..model.names import PROTOCOL
from ..model.protocol import Policy, Protocol, Tier
from . import committed
from .packaged import packaged
from .protocol import markdown, thresholds, tier_settings
from .toml_keys import Mistake, key_text, loads, value_text

_OURS = re.compile(r"""\s*(\[\s*["']?(tiers?|severity)\b|(tiers|severity)\s*[.=]|mode\s*=)""", re.IGNORECASE)


def read(root: Path) -> bytes | None:
    return committed.read(root, PROTOCOL, committed.PROTOCOL_LIMIT)


def parse(content: bytes) -> Protocol:
    """A protocol with no toml block, as opencode-auto-qcgates writes them, has thresholds but no tiers."""
    committed.refuse_conflict(PROTOCOL, content, "resolve them in an editor")
    lines = _lines(content)
    blocks, rows = markdown.scan(lines)
    block = _block(lines, blocks)
    if block is None:
        return Protocol({}, Policy(thresholds.read(rows, ())))
    try:
        # The padding makes tomllib's line numbers those of the file.
        tiers, severities, mode = tier_settings.read(
            loads("\n" * block.first + "\n".join(lines[block.first : block.end]) + "\n")
        )
    except ValueError as error:
        line = re.search(r"line (\d+)", str(error))
        raise GateError(f"{PROTOCOL}:{line[1] if line else block.end}: the toml block is invalid: {error}") from None
    except Mistake as mistake:
        raise GateError(f"{PROTOCOL}:{mistake.line_in(lines, block.first, block.end)}: {mistake}") from None
    return Protocol(tiers, Policy(thresholds.read(rows, tiers), severities, mode))


def with_tiers(existing: bytes | None, tiers: Iterable[Tier]) -> bytes:
    """The template with these tiers, or an existing protocol's prose with the block that it lacked."""
    toml = "\n\n".join(map(_table, tiers))
    if existing is not None:
        newline = "\r\n" if b"\r\n" in existing else "\n"
        return existing + f"\n\n## Tiers\n\n```toml\n{toml}\n```\n".replace("\n", newline).encode()
    lines = _lines((packaged("templates") / PROTOCOL).read_bytes())
    block = _block(lines, markdown.scan(lines)[0])
    assert block
    return "\n".join([*lines[: block.first], toml, *lines[block.end :]]).encode()


def _lines(content: bytes) -> list[str]:
    return committed.lines(PROTOCOL, content)


def _block(lines: list[str], blocks: list[markdown.Block]) -> markdown.Block | None:
    """Other toml blocks, such as an excerpt of pyproject.toml, are prose."""
    ours = [b for b in blocks if b.language == "toml" and any(map(_OURS.match, lines[b.first : b.end]))]
    if len(ours) > 1:
        raise GateError(f"{PROTOCOL}:{ours[1].first}: a second toml block has settings; put them all in one")
    return ours[0] if ours else None


def _table(tier: Tier) -> str:
    return "\n".join(
        [f"[tiers.{key_text(tier.name)}]", *(f"{k} = {value_text(v)}" for k, v in tier.settings().items())]
    )
