"""The last scan of the working tree, which spares the next one all that stamps prove unchanged."""

from __future__ import annotations

from . import local
from .listing import Listing
from .tree import File, Tree

_NAME = "index"
_in_memory: dict[str, Tree] = {}  # another gate may have saved a newer one, but stamps decide either way


def load(root: str) -> Tree | None:
    if root not in _in_memory and (saved := local.load(root, _NAME)):
        tree = Tree(*saved)
        files = dict(zip(tree.files, map(File._make, tree.files.values()), strict=True))
        _in_memory[root] = tree._replace(files=files, listing=Listing(*tree.listing))
    return _in_memory.get(root)


def save(root: str, tree: Tree) -> None:
    if tree != _in_memory.get(root):
        files = dict(zip(tree.files, map(tuple, tree.files.values()), strict=True))
        local.save(root, _NAME, (files, tuple(tree.listing), *tree[2:]))
    _in_memory[root] = tree
