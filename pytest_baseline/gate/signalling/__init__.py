"""Turns a verdict into the signal."""
