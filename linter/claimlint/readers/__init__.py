"""Readers: each knows one agent's log format and turns it into events."""
