"""The ledger: what really ran and changed, as facts drawn from events."""
