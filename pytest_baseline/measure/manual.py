"""What an attestation of a manual tier is bound to."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

from pathspec import GitIgnoreSpec

from ..model.errors import GateError
from ..model.names import PROTOCOL
from ..model.protocol import Tier
from ..store.tree import is_gate_file


def covered_digest(root: Path, files: Sequence[str], tier: Tier) -> str:
    """Digests the instruction and the tier's `inputs`, or else all its folder, whatever the line endings."""
    patterns = [posixpath.normpath(posixpath.join(tier.cwd, pattern)) for pattern in tier.inputs or ["**"]]
    spec = GitIgnoreSpec.from_lines("/" + ("**" if pattern == "." else pattern) for pattern in patterns)
    covered = [path for path in spec.match_files(files) if not is_gate_file(str(path)) and (root / path).is_file()]
    if tier.inputs and not covered:
        raise GateError(f"the inputs of the tier {tier.name} match no file; correct them in {PROTOCOL}")
    hasher = blake2b(tier.manual.encode(), digest_size=8)
    for path in covered:
        hasher.update(os.fsencode(path) + blake2b((root / path).read_bytes().replace(b"\r\n", b"\n")).digest())
    return hasher.hexdigest()
