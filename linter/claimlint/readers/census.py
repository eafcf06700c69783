"""How much of a log its reader understood, so that a changed format never passes for a clean log."""

from __future__ import annotations

from claimlint.support.records import Record

_FEWEST_UNKNOWN = 4  # a session that was closed at once may hold little but a client's new bookkeeping


class Census(Record):
    records: int = 0  # in a log that is one document, its messages are counted too
    unknown: int = 0  # records, or parts of a message, of a kind that the reader does not know
    messages: int = 0  # texts of the agent's

    def warning(self, name: str, may_be_empty: bool) -> str:
        """A warning for a log of the format `name`, or nothing."""
        if not self.messages and (self.unknown or not may_be_empty):
            problem = f"no message from the agent was found in this {name} log"
        elif self.unknown >= _FEWEST_UNKNOWN and 2 * self.unknown > self.records:
            problem = f"most records of this {name} log are of unknown kinds, and were passed over"
        else:
            return ""
        return f"{problem}: the format may have changed"
