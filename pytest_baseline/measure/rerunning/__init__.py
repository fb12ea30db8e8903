"""Runs tests again in scratch trees that mix two revisions."""
