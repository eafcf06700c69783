"""Follows a session's reads and writes of memory. Every log passes through here, so the rest loads late."""

from __future__ import annotations

from claimlint.engine.session import Watcher
from claimlint.model.events import Change, Command, Prompt, ToolUse
from claimlint.support import paths
from claimlint.watchers.memory.files import MemoryFiles, memory_files
from claimlint.watchers.memory.writer import MemoryWriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.engine.session import Session
    from claimlint.model.events import Event
    from claimlint.rulebook.book import Rulebook
    from claimlint.watchers.memory.writes import Write


class MemoryWatcher(Watcher, MemoryWriter):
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
                    self.remember(path, event.content)
        elif type(event) is Prompt:
            self.time = event.time or self.time

    def files(self, book: Rulebook) -> MemoryFiles:
        return book.built(memory_files)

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
            self.remember_write(write)
        if shown and type(event) is Command:
            self.remember(shown, event.output)
