"""Runs a tier's shell commands, and reads their reports and artifacts."""
