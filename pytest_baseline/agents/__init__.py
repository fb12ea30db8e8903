"""What coding agents and their hosts use. The hooks are on the cached path, so nothing is imported here."""
