"""What became of each test of a suite between two revisions."""
