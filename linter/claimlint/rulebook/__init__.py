"""Rule files and config: finding, validating and caching them."""
