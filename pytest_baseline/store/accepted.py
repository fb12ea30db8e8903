"""`testing-accepted/`: one small TOML file per accepted finding, so that branches never collide."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path

from ..model.errors import GateError
from ..model.finding import Acceptance
from ..model.inventory import digest
from ..model.names import ACCEPTED
from . import committed, local, toml_keys

LIMIT = 1_000_000


def load(root: Path) -> dict[str, Acceptance]:
    """By path from the root."""
    names = sorted(f"{ACCEPTED}/{path.name}" for path in committed.inside(root, ACCEPTED).glob("[!.]*.toml"))
    return parse({name: committed.read(root, name, LIMIT) or b"" for name in names})


def parse(files: Mapping[str, bytes]) -> dict[str, Acceptance]:
    """Hidden files are no records: macOS and editors leave `._a.toml` and `.#a.toml` beside `a.toml`."""
    return {name: _record(name, files[name]) for name in files if name.endswith(".toml") and "/." not in name}


def save(root: Path, records: Iterable[Acceptance]) -> None:
    for record in records:
        committed.inside(root, ACCEPTED).mkdir(exist_ok=True)
        lines = [f"{key} = {_value(value)}\n" for key, value in record._asdict().items() if value not in ("", None)]
        content = "".join(lines).encode(errors="replace")
        local.write(str(root / ACCEPTED / _name(record)), content, durable=True, root=str(root))


def delete(root: Path, names: Iterable[str]) -> None:
    folder = committed.inside(root, ACCEPTED)
    for name in names:
        (root / name).unlink(missing_ok=True)
    if folder.is_dir() and not (folder.is_symlink() or any(folder.iterdir())):
        folder.rmdir()


def _name(record: Acceptance) -> str:
    """Two branches that accept the same thing for different reasons write different files."""
    words = re.sub(r"[^a-z0-9_]+", "-", (record.subject.rpartition("::")[2] or record.tier).lower()).strip("-")
    return f"{record.metric}-{words[:40]}-{digest(*map(str, record))[:8]}.toml"


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _record(name: str, content: bytes) -> Acceptance:
    committed.refuse_conflict(name, content, "keep one side, or delete the file")
    try:
        fields = {"tier": "", "subject": "", **toml_keys.loads("\n".join(committed.lines(name, content)))}
        if absent := [key for key in ("metric", "reason", "date") if key not in fields]:
            raise ValueError(f"it has no {absent[0]}")
        figure = fields.pop("figure", None)
        record = Acceptance(**{key: str(value) for key, value in fields.items()})  # type: ignore[arg-type]
        until = record.until and date.fromisoformat(record.until).isoformat()  # it is compared as text
        return record._replace(figure=None if figure is None else float(figure), until=until)
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        reason = str(error).removeprefix("Acceptance.__new__() ")
        raise GateError(f"{name} is no record of an acceptance ({reason}); restore or delete it") from None
