"""Asks Git about one path, in the guard's time: the adapter, or even `subprocess`, takes longer to load.

False proves nothing, and the adapter is asked next.
"""

import os
import sys

from .roots import find_root, system_at


def is_ignored(root: str, path: str) -> bool:
    """Whether all that is at or under this path is ignored."""
    return _lists_nothing(root, path, "ls-files", "--cached", "--others", "--exclude-standard")


def is_unmodified(root: str, path: str) -> bool:
    return _lists_nothing(root, path, "status", "--porcelain", "--untracked-files=no")


def _lists_nothing(root: str, path: str, *question: str) -> bool:
    if sys.platform == "win32":
        return False
    # Git says nothing of a path inside a submodule or a nested repository.
    if system_at(root) != "Git" or find_root(os.path.dirname(path)) != root:
        return False
    env = {name: value for name, value in os.environ.items() if name[:4] != "GIT_" or name.startswith("GIT_CONFIG")}
    command = ("git", "-C", root, "--no-optional-locks", "--literal-pathspecs", *question, "--", path)
    reading, writing = os.pipe()
    with open(reading, "rb") as output:
        try:
            outputs = [(os.POSIX_SPAWN_DUP2, writing, stream) for stream in (1, 2)]
            child = os.posix_spawnp("git", command, env, file_actions=outputs)
        finally:
            os.close(writing)
        said = output.read()
    return os.waitpid(child, 0)[1] == 0 and not said
