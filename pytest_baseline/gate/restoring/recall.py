"""Fetches files of the kept tree. Only content that has the kept digest is ever given back."""

from __future__ import annotations

import os
import stat
from collections.abc import Sequence
from contextlib import suppress

from ...model.errors import GateError
from ...store.good_tree import GoodTree, Store
from ...store.tree import digest_of
from ...store.versions import Version
from ...vcs.interface import Repository


def recall(store: Store, good: GoodTree, repository: Repository, paths: Sequence[str]) -> dict[str, Version]:
    """Those of `paths` that can be had."""
    found = {path: Version.link(good.links[path]) for path in paths if path in good.links}
    found |= {path: copy for path in paths if path in good.files and (copy := store.copy_of(good.files[path]))}
    if good.revision and (rest := [path for path in paths if path in good.files and path not in found]):
        with suppress(GateError):  # history was rewritten, and the revision is gone
            for path, content in repository.read(good.revision, rest).items():
                if version := _matching(content, good.files[path]):
                    found[path] = version
    return found


def _matching(content: bytes, digest: bytes) -> Version | None:
    """Source control calls a file unchanged whose line ends differ from those of a checkout."""
    os.umask(mask := os.umask(0o077))
    unix = content.replace(b"\r\n", b"\n")
    for candidate in (content, unix, unix.replace(b"\n", b"\r\n")):
        for executable in (False, True):
            if digest_of(candidate, executable=executable) == digest:
                return Version(candidate, stat.S_IFREG | (0o777 if executable else 0o666) & ~mask)
    return None
