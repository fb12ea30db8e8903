"""`restore`: the way back to the last tree that was PROCEED."""
