"""Runs a pytest tier with the probe, and reads the probe's answers."""
