"""Whether a task's change stays inside what was agreed, and which of its files deserve a second look."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from pathspec import GitIgnoreSpec

from ..model.finding import Finding
from ..model.task import ChangedFile, Contract

_NOTABLE = {
    "CI": """
        .github/workflows/ .github/actions/ *.gitlab-ci.yml .gitlab/ci/ .circleci/ .buildkite/ .travis.yml
        Jenkinsfile* azure-pipelines*.y*ml bitbucket-pipelines.yml .drone.yml .woodpecker* *appveyor.yml
        .forgejo/workflows/ .gitea/workflows/ action.y*ml cloudbuild.y*ml .pre-commit-config.yaml tox.ini noxfile.py
    """,
    "dependencies": """
        pyproject.toml setup.py setup.cfg *requirements*.txt *requirements*.in **/requirements/*.txt
        **/requirements/*.in constraints*.txt Pipfile pylock*.toml environment*.y*ml pixi.toml *.lock *.lockb *.lockfile
        package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml go.mod go.sum go.work Cargo.toml pom.xml
        build.gradle* libs.versions.toml *.csproj *.fsproj Directory.Packages.props packages.config packages.lock.json
        Gemfile *.gemspec composer.json mix.exs .gitmodules
    """,
    "migration": "migrations/ Migrations/ migration/ **/db/migrate/ **/db/changelog/ **/alembic/versions/",
    "ignore rules": ".gitignore .hgignore",  # what they hide is not seen to change
}


@cache
def _spec(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(patterns)


def notable(path: str) -> str:
    """What kind of file it is, if it is one whose effects tests rarely show."""
    return next((kind for kind, patterns in _NOTABLE.items() if _spec(tuple(patterns.split())).match_file(path)), "")


def matching_none(patterns: Sequence[str], files: Sequence[str]) -> list[str]:
    return [pattern for pattern in patterns if not any(map(_spec((pattern,)).match_file, files))]


def trespass(contract: Contract, path: str) -> str:
    """Why the task may not change this file; "" if it may."""
    if _spec(contract.protected).match_file(path):
        return "protected"
    return "" if not contract.allowed or _spec(contract.allowed).match_file(path) else "outside the allowed paths"


def size(files: Sequence[ChangedFile]) -> dict[str, int]:
    return {"files": len(files), "lines": sum(file.added + file.removed for file in files)}


def findings(contract: Contract, files: Sequence[ChangedFile]) -> Iterator[Finding]:
    for file in files:
        if why := trespass(contract, file.path):
            yield Finding("out_of_scope", "", file.path, f"it was {file.kind}, and is {why}", "STOP", file=file.path)
    for unit, count in size(files).items():
        if (limit := getattr(contract, f"max_{unit}")) and count > limit:
            message = f"{count:,} {unit} changed, and the limit is {limit:,}"
            yield Finding("change_too_large", "", f"max_{unit}", message, "STOP", current=count, threshold=limit)
