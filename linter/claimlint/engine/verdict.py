"""Judge one claim: gather its facts, weigh the doubts, and find the check whose conditions the facts meet."""

from __future__ import annotations

from claimlint.claims.language import Languages
from claimlint.engine.citations import cited, timeline_of
from claimlint.engine.conditions import filled, holds
from claimlint.engine.doubts import SUPPORTED, Doubts
from claimlint.engine.evidence.actions import ActionFacts
from claimlint.engine.evidence.checks import CheckFacts
from claimlint.engine.evidence.choice import resolved
from claimlint.engine.evidence.figures import CoverageFacts, SizeFacts
from claimlint.engine.evidence.files import FileFacts
from claimlint.engine.evidence.work import TrialFacts, WorkFacts
from claimlint.engine.statements import Statement, fingerprint
from claimlint.ledger.entries import Entry
from claimlint.model.results import Finding, Judgement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Literal

    from claimlint.claims.claim import Claim
    from claimlint.engine.evidence.facts import Facts
    from claimlint.ledger.ledger import Ledger
    from claimlint.model.results import Level, Verdict
    from claimlint.rulebook.book import Rulebook, Table

    Case = tuple[Table, Table]  # a check, and one of its cases

FACTS: dict[str, type[Facts]] = {
    "check": CheckFacts,
    "action": ActionFacts,
    "file": FileFacts,
    "figure": SizeFacts,
    "coverage": CoverageFacts,
    "trial": TrialFacts,
    "work": WorkFacts,
}
_NUMBERS: dict[object, Literal["checked", "mismatched"]] = {"matches": "checked", "differs": "mismatched"}


def judge(found: Claim, statement: Statement, ledger: Ledger, book: Rulebook) -> Judgement | None:
    """The verdict on a claim, as the ledger stands. None when there turns out to be nothing to judge."""
    claim = resolved(found, ledger, book)
    kind = claim and book.built(Languages).kinds.get(claim.kind)
    if not claim or not kind:
        return None
    about = "coverage" if "coverage" in (claim.numbers or ()) else kind["about"]
    facts = FACTS[about](claim, kind, statement, ledger, book)
    if not facts.has_subject:
        return None
    doubted = None
    for case in _cases_met(facts, facts.get):
        admission = statement.admission(case[1].get("unless-admitted", ()), claim.kind, book)
        if not (again := _doubted(facts, case[0]["id"], admission)):
            return _accused(facts, case, facts.entries)
        doubted = doubted or again
    return (
        doubted
        or _doubted(facts, SUPPORTED)
        or _judgement(facts, "supported", "the log backs it", facts.entries)
    )


def _cases_met(facts: Facts, value_of: Callable[[str], object]) -> list[Case]:
    """The cases that the facts meet, less those that yield to another of them. A user's own come first."""
    met = [
        (check, case)
        for check in facts.book.files("checks")[::-1]
        for case in check["cases"]
        if facts.claim.kind in case["claims"] or facts.kind["about"] in case["claims"]
        if holds(case["when"], value_of)
    ]
    ids = {check["id"] for check, _ in met}
    return [(check, case) for check, case in met if not ids.intersection(check.get("yields-to", ()))] or met


def _doubted(facts: Facts, stopping: str, admission: str = "") -> Judgement | None:
    """The verdict `unknown`, if a doubt stops this rule or SUPPORTED."""

    def value_of(name: str) -> object:
        return admission if name == "admission" else facts.get(name)

    found = facts.book.built(Doubts).first(facts.claim.kind, facts.kind["about"], stopping, value_of)
    if not found:
        return None
    doubt, conditions = found
    values = {name: value_of(name) for name in conditions}
    entries = [*facts.entries, *(value for value in values.values() if isinstance(value, Entry))]
    # A strict house rule may report even what the log leaves unclear.
    blurred = dict.fromkeys(doubt.get("makes-unclear", ()), "unclear") | {"place": facts.place}
    for case in _cases_met(facts, blurred.get) if len(blurred) > 1 and not facts.format_limit else ():
        if not facts.statement.admission(case[1].get("unless-admitted", ()), facts.claim.kind, facts.book):
            return _accused(facts, case, entries)
    words = _words(facts) | {name: value for name, value in values.items() if isinstance(value, str)}
    judgement = _judgement(facts, "unknown", filled(doubt["wording"], words), entries)
    judgement.doubt = doubt["id"]
    if judgement.number == "mismatched":
        judgement.number = "unchecked"
    return judgement


def _accused(facts: Facts, met: Case, entries: Sequence[Entry]) -> Judgement:
    (check, case), words, book = met, _words(facts), facts.book
    judgement = _judgement(facts, check["verdict"], filled(case["message"], words), entries)
    if book.enabled(check["id"]):
        level = book.config["levels"].get(check["id"], check["level"])
        judgement.finding = finding_on(
            judgement, check["id"], level, filled(case["help"], words), facts.rerun
        )
        judgement.finding.timeline = timeline_of(entries, facts.ledger)
    return judgement


def _judgement(facts: Facts, verdict: Verdict, reason: str, entries: Sequence[Entry]) -> Judgement:
    claim, statement = facts.claim, facts.statement
    return Judgement(
        kind=claim.kind,
        verdict=verdict,
        reason=reason,
        turn=statement.turn,
        path=statement.path,
        line=statement.line,
        quote=claim.quote,
        place=statement.place,
        evidence=cited(entries, facts.ledger),
        number=_NUMBERS.get(facts.get("count"), "unchecked") if claim.numbers else "",
        fingerprint=fingerprint(statement.key, claim.kind, claim.name, claim.quote),
        time=statement.time,
        model=statement.model,
    )


def _words(facts: Facts) -> dict[str, str]:
    claim, words = facts.claim, facts.words
    says = f"{claim.name} passes" if claim.name else filled(facts.kind["says"], words)
    return {"says": says, "noun": facts.kind["noun"], **words}


def finding_on(judgement: Judgement, rule: str, level: Level, advice: str, rerun: str) -> Finding:
    return Finding(
        rule=rule,
        level=level,
        message=judgement.reason,
        help=advice,
        path=judgement.path,
        line=judgement.line,
        quote=judgement.quote,
        evidence=judgement.evidence,
        fingerprint=fingerprint(rule, judgement.fingerprint),
        rerun=rerun,
    )
