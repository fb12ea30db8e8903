"""Where a working tree begins. This is on the cached path, so it imports next to nothing."""

import os

from ..model.names import PROTOCOL

# What each system keeps at the root of a working tree. Where two share a folder, the first wins.
MARKERS = {
    "Git": (".git",),
    "Mercurial": (".hg",),
    "Subversion": (".svn",),
    "Fossil": (".fslckout", "_FOSSIL_"),
    "Pijul": (".pijul",),
    "Unity VCS": (".plastic",),
    "Perforce": (".p4config", "p4config.txt"),
    "Bazaar": (".bzr",),
    "Darcs": ("_darcs",),
}


def system_at(folder: str) -> str | None:
    """The source control whose working tree has its root at `folder`."""
    for system, markers in MARKERS.items():
        if system == "Perforce" and (named := os.environ.get("P4CONFIG")):
            markers = (*markers, os.path.basename(named))
        if any(_is_marker(os.path.join(folder, marker)) for marker in markers):
            return system
    return None


def _is_marker(path: str) -> bool:
    # Sandboxes and image builds leave empty `.git` folders behind, which Git passes over too.
    if path.endswith(".git") and os.path.isdir(path):
        return os.path.lexists(os.path.join(path, "HEAD"))
    return os.path.exists(path)


def find_root(start: str) -> str:
    """The nearest working-tree root at or above `start`; else the nearest folder with a protocol; else `start`."""
    folder = start = os.path.abspath(start)
    with_protocol = None
    while not system_at(folder):
        if with_protocol is None and os.path.isfile(os.path.join(folder, PROTOCOL)):
            with_protocol = folder
        parent = os.path.dirname(folder)
        if parent == folder:
            return with_protocol or start
        folder = parent
    return folder
