"""The `disputed-claim` rule: the agent said that it works, and the user says that it does not."""
