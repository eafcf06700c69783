"""Follows a session's reads and writes of memory. Every log passes through here, so the rest loads late."""

from __future__ import annotations

from claimlint.engine.session import Watcher
from claimlint.model.events import Change, Command, Prompt, ToolUse
from claimlint.support import paths
from claimlint.watchers.memory.files import MemoryFiles, line_key, memory_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.engine.session import Session
    from claimlint.model.events import Event
    from claimlint.rulebook.book import Rulebook
    from claimlint.watchers.memory.writes import Write

_MOST_FILES = 12
_MOST_LINES = 300
_OWN = "+"  # before a path: the lines that this session wrote, which it must back wherever it repeats them


class MemoryWatcher(Watcher):
    seen: dict[str, list[int]]  # the keys of the lines that memory is known to have held, by file
    time: str = ""  # of the latest prompt
    line: int = 1  # the latest in the log itself, where a subagent's write is reported

    @property
    def day(self) -> str:
        return self.time[:10]

    @property
    def has_read(self) -> bool:
        return any(path[0] != _OWN for path in self.seen)

    def afresh(self) -> Watcher:
        return MemoryWatcher(seen={})

    def on_event(self, event: Event, session: Session, book: Rulebook) -> None:
        if not event.file:
            self.line = event.line
        if type(event) is Command:
            if self.files(book).may_be_named_in(event.command):
                self._see_call(event, session, book)
        elif type(event) is Change:
            if self.files(book).may_be_named_in(event.path):
                self._see_call(event, session, book)
        elif type(event) is ToolUse:
            if event.reads_file and event.ok and self.files(book).may_be_named_in(event.target):
                path = paths.resolve(event.target, event.cwd or session.ledger.root)
                if path in self.files(book):
                    self._remember(path, event.content)
        elif type(event) is Prompt:
            self.time = event.time or self.time

    def files(self, book: Rulebook) -> MemoryFiles:
        return book.built(memory_files)

    def elsewhere(self, write: Write) -> set[int]:
        """The lines that the write would only move or keep. Where it shows its own past, that decides."""
        known = [keys for path, keys in self.seen.items() if path != write.path and path[0] != _OWN]
        if write.old is None:
            known += [self.seen.get(write.path, []), self.seen.get(_OWN + write.path, [])]
        return {key for keys in known for key in keys}

    def wrote(self, write: Write, session: Session, book: Rulebook) -> None:
        from claimlint.watchers.memory.live import judge_write

        judgements, findings = judge_write(write, session, self, book)
        session.judgements.final += judgements
        session.findings += findings

    def _see_call(self, event: Change | Command, session: Session, book: Rulebook) -> None:
        from claimlint.watchers.memory.writes import touched

        writes, shown = touched(event, session.ledger.root, self.files(book), book)
        for write in writes:
            self.wrote(write, session, book)
            self._remember(write.path, write.old or "")
            self._remember(_OWN + write.path, write.new)
        if shown and type(event) is Command:
            self._remember(shown, event.output)

    def _remember(self, path: str, text: str) -> None:
        if keys := [line_key(line) for line in text.split("\n", _MOST_LINES)[:_MOST_LINES] if line.strip()]:
            kept = list(dict.fromkeys(keys + self.seen.pop(path, [])))[:_MOST_LINES]
            self.seen = dict([*self.seen.items(), (path, kept)][-_MOST_FILES:])
