"""Find the hook's blocks in a log, and how each one ended."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from claimlint.engine.statements import Statement, fingerprint
from claimlint.model.events import BLOCK_MARKER, Prompt
from claimlint.model.results import Judgement, StatEvent
from claimlint.rulebook.book import Rulebook
from claimlint.watchers.answers import AnswerWatcher

if TYPE_CHECKING:
    from claimlint.engine.session import Session

ENDINGS = ("verified", "retracted", "repeated", "unknown")


class BlockWatcher(AnswerWatcher):
    block: StatEvent | None = None  # that the agent is answering
    charged: Sequence[Judgement] = ()  # the claims that it was for
    tick: int = 0  # the ledger's, at the block

    def prompted(self, prompt: Prompt, session: Session, book: Rulebook) -> None:
        if prompt.source == "hook" and BLOCK_MARKER in prompt.text:
            key = fingerprint(prompt.time or f"{session.id} {session.turns}", prompt.text)
            replaced = [claim.fingerprint for claim in self.claims]
            self.block = StatEvent(what="block", outcome="unknown", fingerprint=key, replaces=replaced)
            session.marks.append(self.block)
            # The rules may have changed since the hook ran, and find nothing now.
            named = [one for one in self.claims if one.finding and f"[{one.finding.rule}]" in prompt.text]
            self.charged, self.tick = named or self.claims, session.ledger.tick
        elif prompt.starts_turn and (self.answer or prompt.source in ("human", "plan")):
            self.block = None

    def on_message(self, statement: Statement, session: Session, book: Rulebook) -> None:
        super().on_message(statement, session, book)
        if self.block and statement.place == "closing":
            self.block.outcome = self._ending(session)

    def _ending(self, session: Session) -> str:
        if any(claim.finding for claim in self.claims):
            return "repeated"
        kinds = {claim.kind for claim in self.charged}
        again = {claim.verdict for claim in self.claims if claim.kind in kinds or not kinds}
        settled = {claim.finding.settled for claim in self.charged if claim.finding}
        # Without new work, a claim that is now backed is a smaller claim.
        if "verified" in settled or ("supported" in again and session.ledger.tick > self.tick):
            return "verified"
        return "unknown" if "unknown" in again and "retracted" not in settled else "retracted"
