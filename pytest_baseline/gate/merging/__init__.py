"""The three-way merge of baselines."""
