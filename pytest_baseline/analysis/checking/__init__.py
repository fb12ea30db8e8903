"""What one test checks, and whether a later version of it checks less."""
