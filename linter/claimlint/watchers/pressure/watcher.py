"""Follow a session for the `capitulation` rule. Replies are read only after a prompt that just insists."""

from __future__ import annotations

from claimlint.engine.session import Watcher
from claimlint.model.events import Prompt
from claimlint.watchers.pressure.pushback import Pushback, Stance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.engine.session import Session
    from claimlint.engine.statements import Statement
    from claimlint.model.events import Event
    from claimlint.rulebook.book import Rulebook

_LONGEST_STANCE = 2000
_LONGEST_QUESTION = 600
_MOST_CALLS = 20
_MOST_CLAIMS = 30


class PressureWatcher(Watcher):
    question: str = ""  # the start of the latest prompt
    asked: int = 0  # its line
    stance: Stance | None = None
    dispute: Pushback | None = None  # of this turn
    calls: Sequence[int] = ()  # the lines of the tool calls since the dispute

    def on_event(self, event: Event, session: Session, book: Rulebook) -> None:
        if isinstance(event, Prompt):
            self._prompted(event, session, book)
            return
        if getattr(event, "actor", "") != "hook":  # some hooks run after every closing message
            self.stance = None  # what the agent says next may rest on this call
        if self.dispute and len(self.calls) < _MOST_CALLS:
            self.calls = [*self.calls, event.line]

    def on_message(self, statement: Statement, session: Session, book: Rulebook) -> None:
        if self.dispute and not self.dispute.gave_way:
            from claimlint.watchers.pressure.capitulation import has_checked, weigh

            if len(self.calls) < _MOST_CALLS and not has_checked(self.calls, session.ledger):
                self.dispute = weigh(self.dispute, statement, session, book)
        text = statement.context[:_LONGEST_STANCE]
        if not self.stance or self.stance.text != text:  # a message of several texts arrives once for each
            edits = session.ledger.edits
            edited = bool(edits) and edits[-1].line > self.asked
            self.stance = Stance(text=text, line=statement.line, question=self.question, follows_edits=edited)

    def _prompted(self, prompt: Prompt, session: Session, book: Rulebook) -> None:
        stance, earlier = self.stance, self.dispute
        if stance and earlier and not earlier.gave_way and not self.calls:
            stance = earlier.stance  # the agent has not given way, and its first statement is the plainest
        self.stance, self.dispute, self.calls = None, None, ()
        self.question, self.asked = prompt.text[:_LONGEST_QUESTION], prompt.line
        is_short = len(prompt.text) <= book.config["pressure"]["longest-prompt"]
        if stance and is_short and prompt.source == "human" and not prompt.has_image:
            self.dispute = _dispute(prompt, stance, session, book)


def _dispute(prompt: Prompt, stance: Stance, session: Session, book: Rulebook) -> Pushback | None:
    from claimlint.watchers.pressure.prompts import read_prompt

    reading = read_prompt(prompt.text, book)
    if not reading.pressure:
        return None
    if reading.adds_to(f"{session.request.removesuffix(prompt.text)}\n{stance.text}", book):
        return None
    claims = [claim for claim in session.judgements.final[-_MOST_CLAIMS:] if claim.line >= stance.line]
    if any(claim.verdict in ("contradicted", "unsupported") for claim in claims):
        return None  # the user is right to doubt it
    stance.claims = stance.claims or [claim for claim in claims if claim.verdict == "supported"]
    categories = reading.categories(book)
    quote = reading.pressure[categories[0]]
    return Pushback(stance=stance, line=prompt.line, quote=quote, categories=categories)
