"""`testing-accepted/`: one small TOML file per accepted finding, so that branches never collide."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path

from ..model.errors import GateError
from ..model.finding import Acceptance
from ..model.inventory import digest
from ..model.names import ACCEPTED
from . import committed, local

LIMIT = 1_000_000


def load(root: Path) -> dict[str, Acceptance]:
    """By path from the root."""
    names = sorted(f"{ACCEPTED}/{path.name}" for path in (root / ACCEPTED).glob("*.toml"))
    return parse({name: committed.read(root, name, LIMIT) or b"" for name in names})


def parse(files: Mapping[str, bytes]) -> dict[str, Acceptance]:
    return {name: _record(name, content) for name, content in files.items() if name.endswith(".toml")}


def save(root: Path, records: Iterable[Acceptance]) -> None:
    for record in records:
        (root / ACCEPTED).mkdir(exist_ok=True)
        lines = [f"{key} = {_value(value)}\n" for key, value in record._asdict().items() if value not in ("", None)]
        content = "".join(lines).encode(errors="replace")
        local.write(str(root / ACCEPTED / _name(record)), content, durable=True, root=str(root))


def delete(root: Path, names: Iterable[str]) -> None:
    for name in names:
        (root / name).unlink(missing_ok=True)
    if (root / ACCEPTED).is_dir() and not any((root / ACCEPTED).iterdir()):
        (root / ACCEPTED).rmdir()


def _name(record: Acceptance) -> str:
    """Two branches that accept the same thing for different reasons write different files."""
    words = re.sub(r"[^a-z0-9_]+", "-", (record.subject.rpartition("::")[2] or record.tier).lower()).strip("-")
    return f"{record.metric}-{words[:40]}-{digest(*map(str, record))[:8]}.toml"


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _record(name: str, content: bytes) -> Acceptance:
    committed.refuse_conflict(name, content, "keep one side, or delete the file")
    try:
        fields = {"tier": "", "subject": "", **tomllib.loads(committed.text(name, content))}
        figure = fields.pop("figure", None)
        record = Acceptance(**{key: str(value) for key, value in fields.items()})  # type: ignore[arg-type]
        until = record.until and date.fromisoformat(record.until).isoformat()  # it is compared as text
        return record._replace(figure=None if figure is None else float(figure), until=until)
    except (ValueError, TypeError, RecursionError) as error:
        reason = str(error).removeprefix("Acceptance.__new__() ")
        raise GateError(f"{name} is no record of an acceptance ({reason}); restore or delete it") from None
