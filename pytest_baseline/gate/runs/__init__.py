"""An agent's run: where it began, and the terms on which it may end. Most of this is on the cached path."""
