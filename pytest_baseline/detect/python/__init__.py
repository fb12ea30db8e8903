"""Python projects."""

from .source import source_of

__all__ = ["source_of"]
