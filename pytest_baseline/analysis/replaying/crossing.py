"""The files of a tree that has the tests of one revision and the product of the other."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from .. import pytest_config
from ..doctests import examples, graft
from ..sides import Sides, is_test_path, within
from .adapting import lenient, renamed, renamed_examples
from .renames import Read, Renames, abandoned_keywords, detect, module_name


class Crossing:
    def __init__(self, sides: Sides, *, tests: Read, product: Read) -> None:
        self.sides, self.tests, self.product = sides, tests, product
        self.product_paths = sorted(sides.diff.changed.keys() - sides.changed)

    @cached_property
    def import_roots(self) -> list[str]:
        """The layout's, and those from which the same packages were imported before a move such as that to `src/`."""
        packages = {f"/{source.rpartition('/')[2]}/__init__.py" for source in self.sides.layout.source}
        earlier = (
            f"/{path}".removesuffix(package).strip("/") or "."
            for path, kind in self.sides.diff.changed.items()
            for package in packages
            if kind == "deleted" and f"/{path}".endswith(package)
        )
        return list(dict.fromkeys((*self.sides.layout.import_roots, *earlier)))

    @cached_property
    def renames(self) -> Renames:
        found = detect(self._product_code, self.tests, self.product, self.import_roots)
        own_tests = (self.product(path) or b"" for path in self.sides.changed_code)
        return replace(found, forwarded=abandoned_keywords(found, own_tests))

    @cached_property
    def doctests(self) -> dict[str, dict[str, str]]:
        """Examples that the product's revision lacks, by module and name, if the tier runs such examples."""
        collected = self.sides.layout.test_files
        if not any(path.endswith(".py") for path in collected - self.sides.modules):
            return {}
        found = {}
        for path in self._product_code:
            if (source := self.product(path)) is not None:
                present = examples(source)
                wanted = {name: text for name, text in examples(self.tests(path)).items() if present.get(name) != text}
                if wanted:
                    found[path] = wanted
        return found

    def files(self, *, forgiving: bool = False) -> dict[str, bytes | None]:
        """Every changed path's content. `forgiving` lets the test side import though names are gone."""
        found = {path: self.product(path) for path in self.product_paths}
        for path, wanted in self.doctests.items():
            heirs = {self._heir(name): text for name, text in wanted.items()}
            found[path] = graft(found[path] or b"", heirs | wanted, lambda text: renamed_examples(text, self.renames))
        for path in self.sides.changed:
            content = self.tests(path)
            if pytest_config.is_config(path):
                content = pytest_config.with_settings(path, self.product(path), content)
            elif content is not None and path.endswith(".py"):
                content = renamed(content, self.renames)
            elif content is not None and path in self.sides.layout.test_files:
                text = renamed_examples(content.decode(errors="surrogateescape"), self.renames)
                content = text.encode(errors="surrogateescape")
            found[path] = content
        for path in self.product_paths:
            # Tests inside a renamed package still need a package for their relative imports.
            folder = path.removesuffix("/__init__.py")
            inside = found[path] is None and any(within(each, folder) for each in self.sides.changed)
            if inside and module_name(path, self.import_roots) in self.renames.modules:
                found[path] = b""
        if forgiving:
            found |= {path: lenient(code) for path in self.sides.changed_code if (code := found[path])}
        return found

    def original(self, function: str) -> str:
        """A doctest is called after its function, so a renamed one gets its id back."""
        for wanted in self.doctests.values():
            for name in wanted:
                if (heir := self._heir(name)) != name and function.endswith(f".{heir}"):
                    return function.removesuffix(heir) + name
        return function

    def _heir(self, name: str) -> str:
        return ".".join(self.renames.members.get(step, [step])[0] for step in name.split("."))

    @cached_property
    def _product_code(self) -> list[str]:
        return [path for path in self.product_paths if path.endswith(".py") and not is_test_path(path)]
