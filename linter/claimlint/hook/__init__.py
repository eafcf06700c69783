"""`claimlint hook`: the engine, live inside an agent's session."""
