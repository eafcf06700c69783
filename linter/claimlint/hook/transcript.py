"""A live session's log, which is read from where the last call stopped, and may lag behind the agent."""

from __future__ import annotations

import os
import time

from claimlint import __version__
from claimlint.engine.statements import fingerprint
from claimlint.hook.muting import muted_after
from claimlint.hook.progress import Progress
from claimlint.hook.state import load_state, save_state
from claimlint.ledger.delta import Delta
from claimlint.model.events import Prompt
from claimlint.readers.follow import LAGGING, awaited, follow, unfinished
from claimlint.support import records
from claimlint.support.text import well_formed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from claimlint.engine.session import Session
    from claimlint.model.events import Event
    from claimlint.readers.follow import Position
    from claimlint.rulebook.book import Rulebook

# In seconds. Claude Code writes its closing message up to a tenth of a second after it starts the hook.
PATIENCE = 1.0
_PATIENCE_FOR_NO_LOG = 0.25  # a session may keep no log at all
_POLL = 0.02

_COMPARED = 200


class Transcript:
    def __init__(self, path: str, book: Rulebook) -> None:
        self.path = path
        self.book = book
        notes, self._saved = load_state(path)
        # Any handler may add keys of its own, with small JSON values.
        self.notes: dict[str, Any] = {"muted": False, **notes}
        self.progress: Progress | None = None  # None until the file holds a log
        self.position: Position | None = None
        self.has_true_lines = False  # the closing message's line number is the one in the file
        self._size = -1
        self._is_sealed = False
        self._stamp = f"{__version__} {book.stamp} ".encode()
        if self._saved.startswith(self._stamp):
            self._resume(self._saved[len(self._stamp) :])

    def catch_up(self) -> None:
        """Feed the session whatever the file has gained."""
        if not os.path.isfile(self.path):
            self.progress = self.position = None
            return
        if (size := os.path.getsize(self.path)) == self._size:
            return
        self._size = size
        log_format, events, self.position = follow(self.path, self.position)
        if self.position.restarted or not self.progress:
            self.progress = Progress.begin(self.path, log_format) if log_format.name else None
        self._feed(events)

    def wait(self, has_arrived: Callable[[], bool]) -> bool:
        """Keep catching up for a short while, until something has reached the log. False if it has not."""
        start = time.monotonic()
        while not has_arrived():
            if time.monotonic() - start > (PATIENCE if self.progress else _PATIENCE_FOR_NO_LOG):
                return False
            time.sleep(_POLL)
            self.catch_up()
        return True

    def end_turn(self, message: str) -> Progress | None:
        """Judge the turn that `message` closes, whether or not the log holds that yet."""
        message = well_formed(message)
        has_arrived = self.wait(lambda: self._ends_with(message) and not awaited(self.position, ["agent"]))
        self.seal()
        self.has_true_lines = has_arrived and bool(self.position and not self.position.relative)
        if self.progress and self.position and not has_arrived:
            self._supply(message, self.progress.session, self.position)
        if self.progress:
            self.progress.end_turn(self.book)
            self.notes["closing"] = _mark(message)
        return self.progress

    def seal(self) -> None:
        """Fix what will be saved. Call this before giving the session anything that the file lacks."""
        if not self._is_sealed:
            if self.progress:
                self.progress.session.ledger.outputs.condense()
            self._saved = self._stamp + records.dumps([self.progress, self.position]).encode()
            self._is_sealed = True

    def forget(self) -> None:
        self._saved, self._is_sealed = b"", True

    def save(self) -> None:
        self.seal()
        if self.path:
            save_state(self.path, self.notes, self._saved)

    def _resume(self, saved: bytes) -> None:
        try:
            self.progress, self.position = records.loads(saved)
        except (ValueError, KeyError):
            return

    def _feed(self, events: list[Event]) -> None:
        for event in events:
            if self.progress:
                self.progress.feed(event, self.book)
            if type(event) is Prompt and event.source == "human":
                self.notes["muted"] = muted_after(event.text, self.notes["muted"])

    def _ends_with(self, message: str) -> bool:
        said = self.progress.session.pending_texts[-_COMPARED:] if self.progress else []
        return bool(said) and _ending("".join(text.text for text in said)).endswith(_ending(message))

    def _supply(self, message: str, session: Session, position: Position) -> None:
        """Stand in for a closing message that the log lacks, or that stands beside a call with no result."""
        is_turn_missing = bool(session.pending_texts) and _mark(
            session.pending_texts[-1].text
        ) == self.notes.get("closing")
        if session.pending_texts:  # there is no telling which turn these words belong to
            session.pending_texts, session.judgements.turn = [], []
        events, is_work_missing = unfinished(self.path, position, message)
        if is_turn_missing or is_work_missing:
            session.ledger.apply(Delta(format_limit=LAGGING))
        self._feed(events)


def _ending(text: str) -> str:
    """Clients trim and join a message's parts in their own ways, so white space does not count."""
    return "".join(text.split())[-_COMPARED:]


def _mark(text: str) -> str:
    return fingerprint(_ending(text))
