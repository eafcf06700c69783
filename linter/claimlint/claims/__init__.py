"""Claims: what the agent's prose asserts about its own work."""
