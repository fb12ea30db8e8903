"""Measures a project and gathers all that the judge is told."""
