"""Views of the signal."""
