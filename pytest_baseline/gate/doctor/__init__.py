"""`doctor`'s checks of the gate itself."""
