"""How far a command has got: the folder that its `cd`s have led to, and the paths that it has dealt with."""

from __future__ import annotations

import os

UNKNOWN = "\ue000"  # stands for text that only running the command would tell


def under(path: str, folder: str) -> bool:
    """Letter case is ignored, as the disks of macOS and Windows do."""
    return (path + os.sep).lower().startswith(folder.rstrip(os.sep).lower() + os.sep)


class Position:
    def __init__(self, root: str, folder: str) -> None:
        self.root = root
        self.folder = self._previous = os.path.realpath(folder)
        self.swept: set[str] = set()  # paths that `find` or a bare `*` gave
        self.moved: set[str] = set()  # paths to which the command has moved files

    def path(self, name: str) -> str:
        """A link in the last place is not followed: `rm` and `mv` act on the link itself."""
        whole = name if name.startswith(UNKNOWN) else os.path.join(self.folder, name)
        parent, last = os.path.split(whole)
        return whole if whole.startswith(UNKNOWN) else os.path.normpath(os.path.join(os.path.realpath(parent), last))

    def is_here(self) -> bool:
        return self.folder.startswith(UNKNOWN) or under(self.folder, self.root)

    def may_hold_work(self, name: str) -> bool:
        """False for a place that is known to be apart from the working tree."""
        path = self.path(name)
        return path.startswith(UNKNOWN) or under(path, self.root) or under(self.root, path)

    def enter(self, name: str) -> None:
        self._previous, self.folder = self.folder, self._previous if name == "-" else self.path(os.path.join(name, "."))


class Visit:
    """Another folder for one program, as with `git -C`. Written out, since contextlib is slow to load."""

    def __init__(self, position: Position, name: str) -> None:
        self._position, self._name, self._folder = position, name, position.folder

    def __enter__(self) -> None:
        self._position.folder = self._position.path(os.path.join(self._name, "."))

    def __exit__(self, *error: object) -> None:
        self._position.folder = self._folder
