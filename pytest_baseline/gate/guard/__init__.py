"""What an agent must ask the person about before it acts. Commands are only read, never run.

This is on the path of every tool call, so the parser is loaded only for a command that a glance cannot clear.
"""

from __future__ import annotations

from .glance import is_plain


def command_concern(root: str, folder: str, command: str) -> str:
    """What the command would do that needs the person's word, to follow "this would"; empty if nothing."""
    if is_plain(command):
        return ""
    from .shell import Shell
    from .stakes import Concern, Stakes

    try:
        Shell(Stakes(root, folder)).read(command)
    except Concern as concern:
        return str(concern)
    except RecursionError:
        return "run a command that is nested too deeply to check"
    return ""


def edit_concern(root: str, folder: str, *, path: str = "", patch: str = "") -> str:
    """The same for an edit tool, which names a file or gives a patch."""
    from .stakes import Concern, Stakes

    stakes = Stakes(root, folder)
    try:
        if path:
            stakes.change(path)
        if patch:
            stakes.patch(patch)
    except Concern as concern:
        return str(concern)
    return ""
