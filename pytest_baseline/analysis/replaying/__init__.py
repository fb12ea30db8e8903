"""What a replay needs: the old tests that a change reaches, adapted to the new product."""
