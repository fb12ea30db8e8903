"""The judge: pure rules, one a file, and the decision that they add up to."""
