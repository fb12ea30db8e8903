"""Runs tiers and replays old tests, and turns what happened into a snapshot."""
