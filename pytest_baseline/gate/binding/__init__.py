"""Binds a verdict to the tree, and tells whether it still holds. This is on the cached path."""
