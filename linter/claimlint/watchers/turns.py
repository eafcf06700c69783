"""Give each result of a log its turn, time and model, whichever rule it came from."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from claimlint.engine.session import Watcher
from claimlint.model.events import Prompt
from claimlint.model.results import Finding, Judgement
from claimlint.support.records import Record

if TYPE_CHECKING:
    from claimlint.engine.session import Session
    from claimlint.engine.statements import Statement
    from claimlint.model.events import Event
    from claimlint.rulebook.book import Rulebook

Result = TypeVar("Result", Finding, Judgement)


class TurnStamp(Record):
    """From the last message of a turn. A turn with no message has the time of its prompt."""

    time: str = ""
    model: str = ""


class TurnWatcher(Watcher):
    """List it last, so that it sees the findings that other watchers make of the same event."""

    stamps: list[TurnStamp]  # by turn; the first is for whatever precedes the first prompt
    finding_turns: list[int]  # for each of `session.findings`
    last_answered: int = 0

    @classmethod
    def empty(cls) -> TurnWatcher:
        return cls(stamps=[TurnStamp()], finding_turns=[])

    def on_event(self, event: Event, session: Session, book: Rulebook) -> None:
        # A finding that a prompt brings, such as a disputed claim, is about the turn before that prompt.
        self._count_findings(session)
        if isinstance(event, Prompt) and session.turns >= len(self.stamps):
            self.stamps.append(TurnStamp(time=event.time))

    def on_message(self, statement: Statement, session: Session, book: Rulebook) -> None:
        known = self.stamps[-1]
        self.stamps[-1] = TurnStamp(time=statement.time or known.time, model=statement.model or known.model)
        if statement.place == "closing":
            self.last_answered = session.turns

    def afresh(self) -> Watcher:
        return self  # turns are counted through the whole log

    def results(self, session: Session) -> tuple[list[Judgement], list[Finding]]:
        """The claims of a finished session, and its findings that judge no claim."""
        self._count_findings(session)
        project = session.ledger.root
        claims = [self._stamped_claim(claim, project) for claim in session.judgements.final]
        others = [
            self._with_stamp(finding.replace(turn=turn, project=project))
            for finding, turn in zip(session.findings, self.finding_turns, strict=True)
        ]
        return claims, others

    def _count_findings(self, session: Session) -> None:
        self.finding_turns += [len(self.stamps) - 1] * (len(session.findings) - len(self.finding_turns))

    def _stamped_claim(self, claim: Judgement, project: str) -> Judgement:
        claim = self._with_stamp(claim)
        if claim.finding:
            claim.finding = claim.finding.replace(
                turn=claim.turn, time=claim.time, model=claim.model, project=project
            )
        return claim

    def _with_stamp(self, result: Result) -> Result:
        """Words with no time or model of their own, such as a commit message, take those of their turn."""
        stamp = self.stamps[result.turn]
        return result.replace(time=result.time or stamp.time, model=result.model or stamp.model)
