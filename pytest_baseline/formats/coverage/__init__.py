"""Readers of coverage reports, one format a file."""
