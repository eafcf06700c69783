"""Putting the hook into the agents' settings, and checking that it works there."""
