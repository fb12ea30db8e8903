"""A snapshot as a file, which one job saves and another judges."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path

from ..model.density import excess
from ..model.errors import GateError
from ..model.measured import Saved
from . import committed, local, plain

FORMAT = 1
LIMIT = 200_000_000


def save(path: Path, saved: Saved) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    local.write(str(path), json.dumps({"snapshot": FORMAT, **plain.dump(saved)}).encode())


def load(path: Path) -> Saved:
    content = committed.read(path.parent, path.name, LIMIT)
    if content is None:
        raise GateError(f"there is no snapshot {path}; `eval --save` writes one")
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        if cause := excess(text := content.decode(json.detect_encoding(content), "surrogatepass")):
            raise GateError(f"{path} {cause}; save fewer tiers in it, or use more shards")
        data = json.loads(text)
        if type(data["snapshot"]) is int and data["snapshot"] != FORMAT:
            raise GateError(f"{path} is a snapshot of format {data['snapshot']}; use one pytest-baseline in every job")
        if plain.fits(Saved, saved := plain.load(Saved, data)):
            return saved
    raise GateError(f"{path} is cut off or is no snapshot; save it again with `eval --save`")
