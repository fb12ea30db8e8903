"""A regression gate for pytest and every other tier of a project.

PYTEST_DONT_REWRITE: the probe imports this package before pytest starts, which pytest would warn of.
"""
