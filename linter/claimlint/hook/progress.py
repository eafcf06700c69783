"""A session as the hook follows it: only the current turn's results are kept, so its size stays flat."""

from __future__ import annotations

from claimlint.engine.session import Session
from claimlint.model.events import Prompt
from claimlint.pipeline.one_pass import begin_session
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.model.events import Event, Format
    from claimlint.rulebook.book import Rulebook

_MOST_FINDINGS = 20
_MOST_JUDGEMENTS = 30
_LATEST_EDITS = 20


class Progress(Record):
    session: Session
    line: int = 0  # of the latest event in the log itself, rather than in a side file
    worked: int = 0  # the line of the latest edit or check
    closing: str = ""  # the closing message, once the turn has ended

    @classmethod
    def begin(cls, path: str, log_format: Format) -> Progress:
        return cls(session=begin_session(path, log_format))

    def feed(self, event: Event, book: Rulebook) -> None:
        session, tick = self.session, self.session.ledger.tick
        session.feed(event, book)
        if not event.file:
            self.line = event.line
        if type(event) is Prompt and event.starts_turn:
            session.judgements.final, session.findings = [], []
        elif session.ledger.tick > tick and self._worked_since(tick):
            self.worked = self.line
        del session.findings[:-_MOST_FINDINGS], session.judgements.final[:-_MOST_JUDGEMENTS]

    def end_turn(self, book: Rulebook) -> None:
        """Leave this turn's judgements in `session.judgements.final`."""
        self.closing = "\n\n".join(text.text for text in self.session.pending_texts)
        self.session.judgements.final = []
        self.session.end_turn(book)

    def _worked_since(self, tick: int) -> bool:
        edits, runs = self.session.ledger.edits[-_LATEST_EDITS:], self.session.ledger.runs
        return any(edit.tick > tick and edit.applied and edit.certain for edit in edits) or any(
            run.tick > tick and (run.kinds or run.may_run_checks) for run in runs
        )
