"""Works out and writes the next baseline."""
