"""The protocol as Markdown."""
