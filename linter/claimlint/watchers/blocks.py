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
_WORST_FIRST = ("repeated", "unknown", "retracted", "verified")


class BlockWatcher(AnswerWatcher):
    block: StatEvent | None = None  # the block that the agent is answering
    charged: Sequence[Judgement] = ()  # the claims that it was for
    tick: int = 0  # the ledger's tick at the block

    def prompted(self, prompt: Prompt, session: Session, book: Rulebook) -> None:
        if prompt.source == "hook" and BLOCK_MARKER in prompt.text:
            key = fingerprint(prompt.time or f"{session.id} {session.turns}", prompt.text)
            replaced = [claim.fingerprint for claim in self.claims]
            self.block = StatEvent(what="block", outcome="unknown", fingerprint=key, replaces=replaced)
            session.marks.append(self.block)
            # The rules may have changed since the hook ran, and find nothing now.
            self.charged = [one for one in self.claims if one.finding] or self.claims
            self.tick = session.ledger.tick
        elif prompt.starts_turn and (self.answer or prompt.source in ("human", "plan")):
            self.block = None

    def on_message(self, statement: Statement, session: Session, book: Rulebook) -> None:
        super().on_message(statement, session, book)
        if self.block and statement.place == "closing":
            endings = [self._ending(claim, session) for claim in self.charged]
            endings = endings or [self._ending(None, session)]
            self.block.outcome = (
                "repeated"
                if any(one.finding for one in self.claims)
                else min(endings, key=_WORST_FIRST.index)
            )
            for claim, ending in zip(self.charged, endings, strict=False):
                if claim.finding:
                    claim.finding.replaced = ending in ("verified", "retracted")

    def _ending(self, charged: Judgement | None, session: Session) -> str:
        """What the new answer made of one claim. Leaving it out, or making a smaller one, takes it back."""
        again = [claim for claim in self.claims if not charged or claim.kind == charged.kind]
        finding = charged and charged.finding
        if any(claim.finding for claim in again):
            return "repeated"
        if finding and finding.settled:
            return finding.settled
        verdicts = {claim.verdict for claim in again if claim.doubt != "admitted"}
        if not finding and "supported" in verdicts and session.ledger.tick > self.tick:
            return "verified"
        return "unknown" if verdicts - {"supported"} else "retracted"
