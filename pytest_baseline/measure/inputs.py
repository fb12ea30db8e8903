"""Which of the tree's files a tier's outcome can depend on."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from pathlib import Path

from ..model.paths import folders_of
from ..model.protocol import Protocol, Tier
from ..store.tree import CODE

_LANGUAGES = (
    (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".vue", ".svelte", "package.json"),
    (".go", "go.mod"),
    (".rs", "Cargo.toml"),
    (".java", ".kt", "pom.xml", ".gradle", ".kts"),
    (".cs", ".csproj"),
    (".ex", ".exs"),
)
_SETTINGS = (".json", ".toml", ".yaml", ".yml", ".xml", ".html", ".css", ".scss", ".mod", ".gradle", ".kts", "proj")
_UPWARDS = re.compile(r"(?<![\w./])\.\.(?:/[\w.@-]+)+|(?<=[\"'`])\.\./?(?=[\"'`])|(?<=cd )\.\.")
_LARGEST_TEXT = 1_000_000


def inputs(root: Path, files: Sequence[str], protocol: Protocol, tier: Tier) -> set[str]:
    """The declared or inferred inputs of the tier and of those that it needs."""
    own = _declared(files, tier) if tier.inputs else _inferred(root, files, tier)
    return own.union(*(inputs(root, files, protocol, protocol.tiers[name]) for name in tier.needs))


def _declared(files: Sequence[str], tier: Tier) -> set[str]:
    from pathspec import GitIgnoreSpec

    patterns = (tier.from_root(pattern) for pattern in tier.inputs)
    spec = GitIgnoreSpec.from_lines("/" + ("**" if pattern == "." else pattern) for pattern in patterns)
    # A pattern that matches nothing is a slip, and must not leave the tier with no reason ever to run.
    return set(map(str, spec.match_files(files))) or set(files)


def _inferred(root: Path, files: Sequence[str], tier: Tier) -> set[str]:
    """Its folder, the files right above it, the places that it names with `..`, and all projects in its language.

    Python reaches out of its folder in ways that no pattern finds, so a tier with any depends on everything.
    """
    own = [path for path in files if path.startswith(tier.cwd + "/")]
    endings = tuple(ending for group in _LANGUAGES if any(path.endswith(group) for path in own) for ending in group)
    linked = any((root / path).is_symlink() for path in own)
    if not endings or linked or tier.pytest is not None or any(path.endswith(".py") for path in own):
        return set(files)
    commands = " ".join([tier.test, tier.build, tier.lint, tier.setup, *tier.env.values()])
    if "$" in commands or " .." in commands.replace(" ../", ""):
        return set(files)
    places = {tier.from_root(found) for found in _UPWARDS.findall(commands)}
    for path in own:
        file = root / path
        if path.endswith((*CODE, *_SETTINGS, "Makefile")) and file.is_file() and file.stat().st_size < _LARGEST_TEXT:
            for found in set(_UPWARDS.findall(file.read_text("utf-8", "replace"))):
                places |= {tier.from_root(found), posixpath.normpath(posixpath.join(posixpath.dirname(path), found))}
    places |= {posixpath.dirname(path) for path in files if path.endswith(endings)} - {""}
    if "." in places:
        return set(files)
    prefixes = tuple(place + end for place in {tier.cwd, *places} for end in "/.")
    above = folders_of(tier.cwd)
    return {path for path in files if (path + "/").startswith(prefixes) or posixpath.dirname(path) in above}
