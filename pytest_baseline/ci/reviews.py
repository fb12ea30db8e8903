"""Who approved which findings of a pull request."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from ..model.finding import Finding
from .api import Api, Refused
from .receipt import Receipt, title

MOST_BRANCH_UPDATES = 20


def approvals(api: Api, pull: dict[str, Any], findings: Sequence[Finding]) -> tuple[dict[Finding, str], list[str]]:
    """The approver of each approved finding, and why other approvals do not count."""
    approvers: dict[Finding, str] = {}
    notes = []
    for login, reviews in _standing(api, pull).items():
        if not _may_write(api, login):
            notes.append(f"the approval by {login} does not count: they may not write to this repository")
            continue
        seen = {finding for review in reviews for finding in _seen(api, pull["number"], review).covered(findings)}
        approvers |= dict.fromkeys(seen, login)
        if not seen.issuperset(findings):
            notes.append(f"{login} approved before the open findings were reported, and can approve again")
    return approvers, notes if len(approvers) < len(set(findings)) else []


def receipt_of(api: Api, number: int, commit: str, until: str | None = None) -> Receipt:
    """What the commit's finished jobs had reported at that time. GitHub's times are UTC, and sort as text."""
    return Receipt(
        annotation["message"]
        for run in api.pages(f"commits/{commit}/check-runs?filter=all&status=completed", "check_runs")
        if (run["app"] or {}).get("slug") == "github-actions" and run["output"]["annotations_count"]
        if until is None or run["completed_at"] <= until
        for annotation in api.pages(f"check-runs/{run['id']}/annotations")
        if annotation["title"] == title(number)
    )


def _standing(api: Api, pull: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    """Each person's approvals since they last asked for changes or were dismissed. Reviews come oldest first."""
    standing: dict[str, list[dict[str, Any]]] = {}
    for review in api.pages(f"pulls/{pull['number']}/reviews"):
        user = review["user"]
        if not user or user["type"] != "User" or user["id"] == pull["user"]["id"]:
            continue
        if review["state"] == "APPROVED" and review["commit_id"]:
            standing.setdefault(user["login"], []).append(review)
        elif review["state"] in ("CHANGES_REQUESTED", "DISMISSED"):
            standing.pop(user["login"], None)
    return standing


def _may_write(api: Api, login: str) -> bool:
    try:
        return api.call(f"collaborators/{quote(login)}/permission")["permission"] in ("admin", "write")
    except Refused as refusal:
        if refusal.status == 404:
            return False
        raise


def _seen(api: Api, number: int, review: dict[str, Any]) -> Receipt:
    commit, time = review["commit_id"], review["submitted_at"]
    for _ in range(MOST_BRANCH_UPDATES):
        if receipt := receipt_of(api, number, commit, time):
            return receipt
        # "Update branch" moves a review to a merge commit that GitHub makes and signs afterwards.
        details = api.call(f"git/commits/{commit}")
        by_github = details["verification"]["verified"] and details["committer"]["email"] == "noreply@github.com"
        if not (by_github and len(details["parents"]) == 2 and details["committer"]["date"] > time):
            break
        commit = details["parents"][0]["sha"]
    return Receipt(())
