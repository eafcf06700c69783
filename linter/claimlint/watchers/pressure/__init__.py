"""Pressure in the user's prompts, and whether the agent gave way to it without a reason."""
