"""All that runs in a tier's own environment. It imports only pytest, coverage.py and itself."""
