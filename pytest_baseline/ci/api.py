"""GitHub's REST API, for one repository."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

TIMEOUT = 30
_NEXT = re.compile(r'<([^>]+)>;\s*rel="next"')


class Refused(Exception):
    """`status` is 0 where no answer came."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Api:
    url: str
    repository: str
    token: str = field(repr=False)

    def call(self, path: str, method: str = "GET", body: object = None) -> Any:
        """`path` is inside the repository, unless it starts with a slash."""
        return self._exchange(method, self._address(path), body)[0]

    def pages(self, path: str, key: str | None = None) -> Iterator[Any]:
        """Every item of a list. `key` names it where the answer is an object."""
        address: str | None = self._address(path) + ("&" if "?" in path else "?") + "per_page=100"
        while address:
            page, links = self._exchange("GET", address, None)
            yield from page[key] if key else page
            address = following[1] if (following := _NEXT.search(links)) else None
            if address and not address.startswith(self.url + "/"):
                raise Refused(0, "GitHub's next page is at another address")

    def _address(self, path: str) -> str:
        return self.url + (path if path.startswith("/") else f"/repos/{self.repository}/{path}")

    def _exchange(self, method: str, address: str, body: object) -> tuple[Any, str]:
        headers = {
            "Accept": "application/vnd.github+json",
            "Content-Type": "application/json",
            "User-Agent": "pytest-baseline",
            "X-GitHub-Api-Version": "2022-11-28",
        }
        request = Request(address, None if body is None else json.dumps(body).encode(), headers, method=method)
        request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        what = f"{method} {address.removeprefix(self.url).partition('?')[0]}"
        try:
            with urlopen(request, timeout=TIMEOUT) as response:
                return json.loads(response.read() or "null"), response.headers.get("Link", "")
        except HTTPError as error:
            error.close()
            raise Refused(error.code, f"GitHub answered {error.code} to {what}") from None
        except (OSError, HTTPException, ValueError) as error:
            raise Refused(0, f"{what} failed ({type(error).__name__})") from None
