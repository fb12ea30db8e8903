"""JavaScript and TypeScript packages."""
