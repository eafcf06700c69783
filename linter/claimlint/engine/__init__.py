"""The engine: one forward pass that holds each claim against the ledger."""
