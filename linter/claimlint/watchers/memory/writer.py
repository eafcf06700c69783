"""What a session knows when it writes to memory: the date, and the lines that memory already held."""

from __future__ import annotations

from claimlint.support.records import Record
from claimlint.watchers.memory.files import line_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.watchers.memory.writes import Write

_MOST_FILES = 12
_MOST_LINES = 300
_OWN = "+"  # before a path: the lines that this session wrote, which it must back wherever it repeats them


class MemoryWriter(Record):
    seen: dict[str, list[int]]  # the keys of the lines that memory is known to have held, by file
    time: str = ""  # of the latest prompt
    line: int = 1  # the latest in the log itself, where a subagent's write is reported

    @property
    def day(self) -> str:
        return self.time[:10]

    @property
    def has_read(self) -> bool:
        return any(path[0] != _OWN for path in self.seen)

    def elsewhere(self, write: Write) -> set[int]:
        """The keys of the lines that the write would only move or keep.

        What was seen of its own file counts only when the write does not show the old text.
        """
        known = [keys for path, keys in self.seen.items() if path != write.path and path[0] != _OWN]
        if write.old is None:
            known += [self.seen.get(write.path, []), self.seen.get(_OWN + write.path, [])]
        return {key for keys in known for key in keys}

    def remember_write(self, write: Write) -> None:
        self.remember(write.path, write.old or "")
        self.remember(_OWN + write.path, write.new)

    def remember(self, path: str, text: str) -> None:
        """Note that the file `path` held these lines."""
        if keys := [line_key(line) for line in text.split("\n", _MOST_LINES)[:_MOST_LINES] if line.strip()]:
            kept = list(dict.fromkeys(keys + self.seen.pop(path, [])))[:_MOST_LINES]
            self.seen = dict([*self.seen.items(), (path, kept)][-_MOST_FILES:])
