"""The values that the other packages exchange. Nothing here does I/O."""
