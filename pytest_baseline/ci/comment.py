"""The one comment on a pull request, updated in place. Nothing is ever read back from it."""

from __future__ import annotations

from typing import Any
from urllib.parse import quote

from ..gate.signals import Signal
from ..render.markdown import markdown
from .api import Api, Refused

LONGEST = 65_536


def post(api: Api, number: int, name: str, signal: Signal) -> None:
    """Jobs with different names keep a comment each."""
    marker = f"<!-- pytest-baseline {quote(name, safe='')} -->\n"
    body = marker + markdown(signal, limit=LONGEST - len(marker))
    comments = api.pages(f"issues/{number}/comments")
    old = next((c for c in comments if (c["body"] or "").startswith(marker.strip()) and _is_ours(api, c["user"])), None)
    if old is None:
        api.call(f"issues/{number}/comments", "POST", {"body": body})
    elif old["body"] != body:
        api.call(f"issues/comments/{old['id']}", "PATCH", {"body": body})


def _is_ours(api: Api, user: dict[str, Any] | None) -> bool:
    """Anyone can start a comment with the marker."""
    if not user or user["type"] == "Bot":
        return bool(user)
    try:
        return bool(api.call("/user")["id"] == user["id"])
    except Refused:  # a workflow's token belongs to no user
        return False
