"""Telling a rewind from the many other forks in a session's tree of records.

Parallel calls, progress records and hooks fork the tree too, so only what a person types is looked at.
A prompt is a rewind when it hangs from the same place as an earlier prompt that the agent worked on.
"""

from __future__ import annotations

from zlib import crc32

from claimlint.readers.reader import MAX_TURNS_BACK
from claimlint.support.records import Record

_MAX_LINKS = 12


class Branches(Record):
    # For each prompt that still stands: its line, then checksums of the ids that it hangs from.
    turns: list[list[int]]
    # The client's own records since the latest message, such as a hook's summary: id -> the parent's id.
    links: dict[str, str]
    worked_line: int = 0  # where the agent last spoke or acted

    def on_note(self, uuid: str, parent: str) -> None:
        """A record of the client's own. A prompt that hangs from it also hangs from its parent."""
        if len(self.links) < _MAX_LINKS:
            self.links[uuid] = parent

    def on_prompt(self, parent: str, line: int) -> int:
        """The line of the first prompt that this one abandons, or 0. `parent` is empty at a root."""
        chain = [parent]
        while parent := self.links.pop(parent, ""):
            chain.append(parent)
        places = {crc32(uuid.encode()) for uuid in (chain[0], chain[-1])}
        earlier = next((turn for turn in self.turns if not places.isdisjoint(turn[1:])), None)
        if earlier:
            del self.turns[self.turns.index(earlier) :]
        self.turns = [*self.turns[1 - MAX_TURNS_BACK :], [line, *sorted(places)]]
        # A prompt that is sent again before any answer, as after an API error, abandons nothing.
        return earlier[0] if earlier and earlier[0] < self.worked_line else 0
