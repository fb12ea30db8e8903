"""Source control behind one small interface. Imports nothing, because `roots` is on the cached path."""
