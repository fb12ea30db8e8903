"""The baseline as XML."""
