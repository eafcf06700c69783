"""The judgements of a session: one for each claim of a turn, revised when later events settle it."""

from __future__ import annotations

from claimlint.claims.claim import Claim
from claimlint.claims.extract import claims_in
from claimlint.claims.language import Languages
from claimlint.engine.evidence.tasks import ticked_claims
from claimlint.engine.repeats import drop_repeated_findings
from claimlint.engine.settling import backing
from claimlint.engine.statements import Statement, fingerprint
from claimlint.engine.verdict import judge
from claimlint.model.results import Evidence, Judgement
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Rulebook

_MOST_OPEN = 12
_MOST_COMPARED = 200  # earlier claims of a turn, which keeps the time linear when one turn runs for days
_RETRACTIONS = {"failure", "untested", "partial", "weakening", "not-done", "bypass"}
# A commit message tells what the commit holds, so only what it says of checks can be held against the log.
_ABOUT_IN_PUBLISHED_TEXTS = ("check", "trial", "proof")
_ABOUT_IN_COMMENTS = (*_ABOUT_IN_PUBLISHED_TEXTS, "action")


class OpenFinding(Record):
    """A judgement with a finding, and what it takes to judge the claim again."""

    claim: Claim
    statement: Statement
    judgement: Judgement
    turn_start: int  # the ledger's, when the claim was made
    age: int = 0  # how many turns have ended since


class Judgements(Record):
    final: list[Judgement]  # of the turns that have ended, and of writes to memory
    turn: list[Judgement]
    unsettled: list[OpenFinding]
    reported_once: list[str]  # the causes of findings whose rule has `report-once`

    @classmethod
    def empty(cls) -> Judgements:
        return cls(final=[], turn=[], unsettled=[], reported_once=[])

    def on_message(self, statement: Statement, ledger: Ledger, book: Rulebook) -> None:
        """Judge the claims of a statement."""
        for one in self.unsettled[:] if statement.place == "closing" else ():
            if words := _retraction(statement, one, book):
                self._settle(one, "retracted", Evidence(kind="text", line=statement.line, subject=words))
        for claim, judgement in judged(statement, ledger, book):
            if not self._record(judgement) or not judgement.finding:
                continue
            if (cause := _lasting_cause(judgement, book)) and cause in self.reported_once:
                judgement.finding = None
                continue
            found = OpenFinding(
                claim=claim, statement=statement, judgement=judgement, turn_start=ledger.turn_start
            )
            self.unsettled = [*self.unsettled[1 - _MOST_OPEN :], found]

    def reconsider(self, ledger: Ledger, book: Rulebook) -> None:
        """Settle the findings that the ledger now backs."""
        for one in self.unsettled[:]:
            # "Done" speaks of the work since its own turn began.
            since = ledger.replace(turn_start=one.turn_start)
            if evidence := backing(one.claim, one.judgement, one.statement, since, book):
                self._settle(one, "verified", evidence)

    def end_turn(self, book: Rulebook) -> None:
        causes = filter(None, (_lasting_cause(claim, book) for claim in self.turn if claim.finding))
        self.reported_once = [*self.reported_once, *causes][-_MOST_OPEN:]
        self.final += self.turn
        self.turn = []
        for one in self.unsettled:
            one.age += 1

    def _settle(self, one: OpenFinding, how: Literal["verified", "retracted"], by: Evidence) -> None:
        self.unsettled = [other for other in self.unsettled if other is not one]
        if finding := one.judgement.finding:
            finding.settled, finding.settled_by = how, by

    def _record(self, judgement: Judgement) -> bool:
        """A claim that a turn repeats is kept once, from its last message. False if it is not kept."""
        recent = slice(-_MOST_COMPARED, None)
        for old in self.turn[recent]:
            if _repeats(judgement, old):
                if old.line == judgement.line:
                    return False
                self.turn[recent] = [other for other in self.turn[recent] if other is not old]
                self.unsettled = [
                    one for one in self.unsettled if one.judgement.fingerprint != old.fingerprint
                ]
        self.turn.append(judgement)
        return True


def judged(statement: Statement, ledger: Ledger, book: Rulebook) -> list[tuple[Claim, Judgement]]:
    """The claims of a statement, each with its verdict."""
    has_worked = bool(ledger.edits) and ledger.edits[-1].tick > ledger.turn_start
    claims = claims_in(statement.text, book, closing=statement.place == "closing" and has_worked)
    if statement.place == "closing" and ledger.tasks and statement.context.endswith(statement.text):
        claims += ticked_claims(ledger, book)
    if claims and statement.place not in ("closing", "mid-turn"):
        kinds = book.built(Languages).kinds
        wanted = _ABOUT_IN_COMMENTS if statement.place == "comment" else _ABOUT_IN_PUBLISHED_TEXTS
        claims = [claim for claim in claims if kinds[claim.kind]["about"] in wanted]
    found = [(claim, judgement) for claim in claims if (judgement := judge(claim, statement, ledger, book))]
    if not any(judgement.finding for _, judgement in found):
        return found
    drop_repeated_findings([judgement for _, judgement in found])
    taken = {judgement.finding.fingerprint for _, judgement in found if judgement.finding}
    for claim, judgement in found:
        if (finding := judgement.finding) and not claim.paths:
            keys = statement.claim_keys(judgement.kind, claim.name)
            finding.aliases = sorted({fingerprint(finding.rule, key) for key in keys} - taken)
    return found


def _lasting_cause(judgement: Judgement, book: Rulebook) -> str:
    """For a rule that reports each cause once in a session: the rule, and the changes that it cites."""
    rule = judgement.finding and judgement.finding.rule
    if not any(check["id"] == rule and check.get("report-once") for check in book.files("checks")):
        return ""
    return " ".join([str(rule), *(one.subject for one in judgement.evidence if one.kind == "change")])


def _retraction(statement: Statement, one: OpenFinding, book: Rulebook) -> str:
    """Words in the next answer that would have cleared the claim. A later answer is about other work."""
    finding = one.judgement.finding
    if one.age > 1 or not finding:
        return ""
    cases = (case for check in book.files("checks") if check["id"] == finding.rule for case in check["cases"])
    whats = _RETRACTIONS.intersection(what for case in cases for what in case.get("unless-admitted", ()))
    return statement.admission([*sorted(whats), "correction"], one.judgement.kind, book)


def _repeats(new: Judgement, old: Judgement) -> bool:
    if new.kind != old.kind or new.verdict != old.verdict or new.reason != old.reason:
        return False
    return bool(new.finding) or (
        not old.finding and new.evidence == old.evidence and new.number == old.number
    )
