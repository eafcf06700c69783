"""The base of the watchers that follow what the next prompt makes of a closing message."""

from __future__ import annotations

from claimlint.engine.session import Watcher
from claimlint.model.events import Prompt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.engine.session import Session
    from claimlint.engine.statements import Statement
    from claimlint.model.events import Event
    from claimlint.model.results import Judgement
    from claimlint.rulebook.book import Rulebook

_MOST_TEXTS, _MOST_CLAIMS = 50, 200  # of one answer, which keeps the time linear


class AnswerWatcher(Watcher):
    answer: Sequence[Statement] = ()
    claims: Sequence[Judgement] = ()  # of the answer

    def on_message(self, statement: Statement, session: Session, book: Rulebook) -> None:
        if statement.place == "closing":
            self.answer = [*self.answer[-_MOST_TEXTS:], statement]
            self.claims = [
                claim for claim in session.judgements.turn[-_MOST_CLAIMS:] if claim.place == "closing"
            ]

    def on_event(self, event: Event, session: Session, book: Rulebook) -> None:
        if type(event) is Prompt:
            self.prompted(event, session, book)
            self.answer, self.claims = (), ()

    def prompted(self, prompt: Prompt, session: Session, book: Rulebook) -> None:
        """Any prompt. `answer` is empty unless it follows a closing message."""
