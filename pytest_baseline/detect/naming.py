"""Tier names, which are short, readable and unique, and the report folders that are named after them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count

from ..model.names import LOCAL
from ..model.proposal import Proposal
from ..model.protocol import Tier
from .proposals import merged


def named(folders: Iterable[str], stack: str) -> dict[str, Tier]:
    """An empty tier for each folder, with the folder's name, or its path where that is shared. At the root, `stack`."""
    short = {folder: _slug(folder.rpartition("/")[2]) or stack for folder in folders}
    uses = Counter(short.values())
    return {folder: Tier(name if uses[name] == 1 else _slug(folder) or stack, folder) for folder, name in short.items()}


def reports(tier: str) -> str:
    """Where a tier's reports go, relative to its `cwd`."""
    return f"{LOCAL}/reports/{tier}/"


def combine(proposals: Sequence[Proposal]) -> Proposal:
    """One proposal from those of all stacks, in which no two tiers share a name."""
    tiers = merged(proposals).tiers
    names, folders = Counter(tier.name for tier in tiers), Counter(tier.cwd for tier in tiers)
    taken = {name for name, uses in names.items() if uses == 1}
    renamed = []
    for proposal in proposals:
        new = []
        for tier in proposal.tiers:
            name = tier.name
            if names[name] > 1:
                base = f"{name}-{_program(tier)}" if folders[tier.cwd] > 1 else _slug(tier.cwd) or name
                name = next(free for free in chain([base], (f"{base}-{n}" for n in count(2))) if free not in taken)
                taken.add(name)
            new.append(name)
        renamed.append(_with_names(proposal, new))
    return merged(renamed)


def by_side(proposal: Proposal, wanted: Iterable[str]) -> Proposal:
    """Where an older protocol speaks of `frontend` or `backend`, the one tier on that side takes the name."""
    sides = ["frontend" if _program(tier) in ("node", "bun") else "backend" for tier in proposal.tiers]
    names = [tier.name for tier in proposal.tiers]
    for side in {name.lower() for name in wanted}.difference(names):
        if sides.count(side) == 1:
            names[sides.index(side)] = side
    return _with_names(proposal, names)


def _with_names(proposal: Proposal, names: Sequence[str]) -> Proposal:
    moves = {tier.name: name for tier, name in zip(proposal.tiers, names, strict=True)}
    return Proposal(
        tuple(_renamed(tier, name, moves) for tier, name in zip(proposal.tiers, names, strict=True)),
        tuple(ask._replace(tier=moves.get(ask.tier, ask.tier)) for ask in proposal.questions),
        proposal.notes,
    )


def _renamed(tier: Tier, name: str, moves: Mapping[str, str]) -> Tier:
    def moved(value: str) -> str:
        return value.replace(reports(tier.name), reports(name))

    return replace(
        tier,
        name=name,
        test=moved(tier.test),
        lint=moved(tier.lint),
        test_report=tuple(map(moved, tier.test_report)),
        coverage_report=tuple(map(moved, tier.coverage_report)),
        lint_report=tuple(map(moved, tier.lint_report)),
        needs=tuple(moves.get(need, need) for need in tier.needs),
    )


def _program(tier: Tier) -> str:
    if tier.pytest is not None:
        return "pytest"
    program = _slug(next((word for word in (tier.test or tier.build or tier.lint).split() if "=" not in word), "tier"))
    return "node" if program in ("npx", "npm", "yarn") else program


def _slug(words: str) -> str:
    return re.sub(r"[^a-z0-9_]+", "-", words.lower()).strip("-_")
