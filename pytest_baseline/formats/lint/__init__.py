"""Readers of lint reports, one format a file."""
