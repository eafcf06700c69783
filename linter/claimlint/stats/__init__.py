"""Rates, trends and comparisons, worked out from a report."""
