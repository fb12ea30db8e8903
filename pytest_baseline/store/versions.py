"""Reads and replaces single files of the working tree. No link is followed, so nothing outside it is touched."""

from __future__ import annotations

import os
import stat
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from ..model.errors import GateError
from ..model.wording import size
from . import local

LARGEST = 50_000_000


class Version(NamedTuple):
    content: bytes  # for a link, its target
    mode: int  # as `lstat` gives it

    @classmethod
    def link(cls, target: str) -> Version:
        return cls(os.fsencode(target), stat.S_IFLNK)

    @property
    def is_link(self) -> bool:
        return stat.S_ISLNK(self.mode)

    @property
    def executable(self) -> bool:
        return bool(self.mode & stat.S_IXUSR)


class Unfit(GateError):
    """Something is at a path that cannot be held as a version."""


def same(one: Version | None, other: Version | None) -> bool:
    """As source control sees it: of the permissions, only the right to execute counts."""
    if one is None or other is None:
        return one is other
    return (one.content, one.is_link, one.executable) == (other.content, other.is_link, other.executable)


def is_inside(path: str) -> bool:
    return not PurePath(path).anchor and not {"", ".", ".."} & set(path.replace(os.sep, "/").split("/"))


def obstacle(root: Path, path: str) -> str | None:
    """The file or link that stands where `path` needs a folder."""
    for folder in reversed(PurePath(path).parents[:-1]):
        try:
            if not stat.S_ISDIR(os.lstat(root / folder).st_mode):
                return folder.as_posix()
        except FileNotFoundError:
            break
    return None


def read(file: str | Path) -> Version | None:
    """None where there is no file: nothing, or a folder."""
    try:
        status = os.lstat(file)
        if stat.S_ISLNK(status.st_mode):
            return Version.link(os.readlink(file))
        if stat.S_ISDIR(status.st_mode):
            return None
        if not stat.S_ISREG(status.st_mode):
            raise Unfit("it is no regular file")
        if status.st_size > LARGEST:
            raise Unfit(f"it is over the limit of {size(LARGEST)}")
        with open(file, "rb", buffering=0) as opened:
            return Version(opened.read(), status.st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except PermissionError:
        raise Unfit("it cannot be read") from None


def at(root: Path, path: str) -> Version | None:
    return None if obstacle(root, path) else read(root / path)


def put(root: Path, path: str, version: Version | None) -> None:
    """At every moment the file is whole, and has the permissions of one of its two versions."""
    file = root / path
    if not is_inside(path) or obstacle(root, path):
        raise GateError(f"{path} does not lead to a place in the working tree; nothing was written there")
    if version is None:
        file.unlink(missing_ok=True)
        with suppress(OSError):
            for folder in PurePath(path).parents[:-1]:
                (root / folder).rmdir()
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    if file.is_dir() and not file.is_symlink():
        for folder_name, _, _ in os.walk(file, topdown=False):
            os.rmdir(folder_name)

    def make(part: str) -> None:
        if version.is_link:
            os.symlink(os.fsdecode(version.content), part)
        else:
            local.create(part, version.content, durable=True, mode=0o600)
            os.chmod(part, stat.S_IMODE(version.mode))

    local.replace(str(file), make, root=str(root))
