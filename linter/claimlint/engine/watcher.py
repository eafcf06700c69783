"""Rules that follow a whole session, rather than one claim, join the pass as watchers."""

from __future__ import annotations

from claimlint.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.engine.session import Session
    from claimlint.engine.statements import Statement
    from claimlint.events import Event
    from claimlint.rulebook.book import Rulebook


class Watcher(Record):
    """Its fields are saved with the session, so they must stay small. It reports to `session.findings`."""

    def see(self, event: Event, session: Session, book: Rulebook) -> None:
        """A prompt or a tool's event, after the text before it is judged and before the ledger takes it."""

    def hear(self, statement: Statement, session: Session, book: Rulebook) -> None:
        """A text of the agent's, after its claims are judged."""
