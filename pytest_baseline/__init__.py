"""A regression gate for pytest and every other tier of a project."""
