"""Rules that follow a whole session, rather than one claim."""
