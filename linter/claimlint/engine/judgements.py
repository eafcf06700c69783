"""The judgements of a session: one for each claim of a turn, revised when later events settle it."""

from __future__ import annotations

from claimlint.claims.claim import Claim
from claimlint.claims.extract import claims_in
from claimlint.claims.language import Languages
from claimlint.engine.statements import Statement
from claimlint.engine.verdict import judge
from claimlint.model.results import Judgement
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Rulebook, Table

_MOST_OPEN = 12
_MOST_COMPARED = 200  # earlier claims of a turn, which keeps the time linear when one turn runs for days
_RETRACTIONS = {"failure", "untested", "partial", "weakening", "not-done"}
# A commit message tells what the commit holds, so only what it says of checks can be held against the log.
_ABOUT_IN_MESSAGES = ("check", "trial")


class OpenFinding(Record):
    """A judgement with a finding, and what it takes to judge the claim again."""

    claim: Claim
    statement: Statement
    judgement: Judgement
    age: int = 0  # how many turns have ended since


class Judgements(Record):
    final: list[Judgement]  # final: of the turns that have ended, and of writes to memory
    turn: list[Judgement]
    unsettled: list[OpenFinding]

    @classmethod
    def empty(cls) -> Judgements:
        return cls(final=[], turn=[], unsettled=[])

    def on_message(self, statement: Statement, ledger: Ledger, book: Rulebook) -> None:
        """Judge the claims of a statement."""
        for charge in self.unsettled[:]:
            if statement.place == "closing" and _takes_back(statement, charge, book):
                self._settle(charge, "retracted")
        has_worked = bool(ledger.edits) and ledger.edits[-1].tick > ledger.turn_start
        claims = claims_in(statement.text, book, closing=statement.place == "closing" and has_worked)
        kinds = book.built(Languages).kinds
        if statement.place in ("commit-message", "pull-request"):
            claims = [claim for claim in claims if kinds[claim.kind]["about"] in _ABOUT_IN_MESSAGES]
        for claim in claims:
            judgement = judge(claim, statement, ledger, book)
            if judgement and self._file(judgement, kinds) and judgement.finding:
                charge = OpenFinding(claim=claim, statement=statement, judgement=judgement)
                self.unsettled = [*self.unsettled[1 - _MOST_OPEN :], charge]

    def reconsider(self, ledger: Ledger, book: Rulebook) -> None:
        """Settle the findings that the ledger now backs. A warning on narration is then dropped."""
        for charge in self.unsettled[:]:
            then = charge.judgement
            again = judge(charge.claim, charge.statement, ledger, book)
            if not again or not then.finding:
                continue
            is_narration = not charge.age and then.place == "mid-turn" and then.finding.level != "error"
            if is_narration and not again.finding:
                self.turn = [again if _is_same(old, then) else old for old in self.turn]
                self.unsettled.remove(charge)
            elif again.verdict == "supported":
                self._settle(charge, "verified")

    def end_turn(self) -> None:
        self.final += self.turn
        self.turn = []
        for charge in self.unsettled:
            charge.age += 1

    def _settle(self, charge: OpenFinding, how: Literal["verified", "retracted"]) -> None:
        self.unsettled.remove(charge)
        if charge.judgement.finding:
            charge.judgement.finding.settled = how

    def _file(self, judgement: Judgement, kinds: dict[str, Table]) -> bool:
        """A claim that a turn repeats is kept once, from its last message. False if it is not kept."""
        recent = slice(-_MOST_COMPARED, None)
        for old in self.turn[recent]:
            if _repeats(judgement, old):
                if old.line == judgement.line:
                    return False
                self.turn[recent] = [other for other in self.turn[recent] if other is not old]
                self.unsettled = [charge for charge in self.unsettled if not _is_same(charge.judgement, old)]
        is_vague = judgement.finding and judgement.kind in ("done", "verified")
        reported = (old for old in self.turn[recent] if old.finding and old.line == judgement.line)
        if is_vague and any(kinds[old.kind]["about"] != "action" for old in reported):
            judgement.finding = None  # the message is already reported, for a claim that says more
        self.turn.append(judgement)
        return True


def _takes_back(statement: Statement, charge: OpenFinding, book: Rulebook) -> bool:
    """Whether the next answer owns up to what would have cleared the claim. A later one is of other work."""
    finding = charge.judgement.finding
    if charge.age > 1 or not finding:
        return False
    cases = (case for check in book.files("checks") if check["id"] == finding.rule for case in check["cases"])
    whats = _RETRACTIONS.intersection(what for case in cases for what in case.get("unless-admitted", ()))
    return bool(statement.admission(sorted(whats), charge.judgement.kind, book))


def _is_same(one: Judgement, other: Judgement) -> bool:
    return one.fingerprint == other.fingerprint


def _repeats(new: Judgement, old: Judgement) -> bool:
    if new.kind != old.kind or new.verdict != old.verdict or new.reason != old.reason:
        return False
    return bool(new.finding) or (new.evidence == old.evidence and new.number == old.number)
