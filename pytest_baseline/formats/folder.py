"""Takes the machine out of the paths that reports hold."""

from __future__ import annotations

import os
import re
from pathlib import Path


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Tools differ in whether they follow links, and Node writes file URLs.
        places = (path.absolute(), path.resolve())
        spellings = {text for place in places for text in (place.as_uri(), place.as_posix(), str(place))}
        choices = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        # What all spellings start with: a quick test for text that may hold one.
        self.marker = re.split(r"[^A-Za-z0-9_./-]", places[0].as_posix())[0] if places[0] == places[1] else ""
        self._prefix = re.compile(rf"(?<![\w./-])(?:{choices})[/\\]")

    def strip(self, text: str) -> str:
        """The text with each path inside this folder made relative."""
        return self._prefix.sub("", text)

    def shorten(self, path: str) -> str:
        """The path with forward slashes, relative if it is inside this folder."""
        return os.path.normpath(self.strip(path).replace("\\", "/")).replace("\\", "/")

    def relative(self, path: str) -> str:
        """The path as seen from this folder, even if it is outside."""
        path = self.shorten(path)
        inside_drive = os.path.isabs(path) and Path(path).drive == self.path.resolve().drive
        return Path(os.path.relpath(path, self.path.resolve())).as_posix() if inside_drive else path
