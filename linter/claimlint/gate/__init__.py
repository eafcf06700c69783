"""The CI gate: which files and findings count, and when they fail a run."""
