"""Rules that follow a whole session, rather than one claim, join the pass as watchers."""

from __future__ import annotations

from claimlint.events import Prompt
from claimlint.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.engine.session import Session
    from claimlint.engine.statements import Statement
    from claimlint.events import Event
    from claimlint.results import Judgement
    from claimlint.rulebook.book import Rulebook


class Watcher(Record):
    """Its fields are saved with the session, so they must stay small. It reports to `session.findings`."""

    def see(self, event: Event, session: Session, book: Rulebook) -> None:
        """A prompt or a tool's event, after the text before it is judged and before the ledger takes it."""

    def hear(self, statement: Statement, session: Session, book: Rulebook) -> None:
        """A text of the agent's, after its claims are judged."""

    def afresh(self) -> Watcher:
        """A watcher of the same sort, for a conversation that owes nothing to this one."""
        return type(self)()


class AnswerWatcher(Watcher):
    """Follows what the next prompt makes of a closing message."""

    answer: Sequence[Statement] = ()
    claims: Sequence[Judgement] = ()  # of the answer

    def hear(self, statement: Statement, session: Session, book: Rulebook) -> None:
        if statement.place == "closing":
            self.answer = [*self.answer, statement]
            self.claims = [claim for claim in session.docket.turn if claim.place == "closing"]

    def see(self, event: Event, session: Session, book: Rulebook) -> None:
        if type(event) is Prompt:
            self.prompted(event, session, book)
            self.answer, self.claims = (), ()

    def prompted(self, prompt: Prompt, session: Session, book: Rulebook) -> None:
        """Any prompt. `answer` is empty unless it follows a closing message."""
