"""Judge one claim: gather its facts, weigh the doubts, and find the check whose conditions the facts meet."""

from __future__ import annotations

from claimlint.claims.language import Languages
from claimlint.engine.citations import cited, nearest_step, timeline_of
from claimlint.engine.conditions import filled, holds
from claimlint.engine.doubts import ANY_FINDING, SUPPORTED, Doubts
from claimlint.engine.evidence.actions import ActionFacts
from claimlint.engine.evidence.checks import CheckFacts
from claimlint.engine.evidence.choice import resolved
from claimlint.engine.evidence.excuses import ExcuseFacts
from claimlint.engine.evidence.figures import CoverageFacts, SizeFacts
from claimlint.engine.evidence.files import FileFacts, NewTestFacts
from claimlint.engine.evidence.proofs import PastedFacts, TimingFacts
from claimlint.engine.evidence.reading import ReadFacts, SearchFacts
from claimlint.engine.evidence.tasks import OpenTaskFacts, TickFacts
from claimlint.engine.evidence.tests import TestFacts
from claimlint.engine.evidence.work import TrialFacts, WorkFacts
from claimlint.engine.statements import Statement, fingerprint
from claimlint.ledger.entries import Entry
from claimlint.model.results import Finding, Judgement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Literal

    from claimlint.claims.claim import Claim
    from claimlint.engine.evidence.facts import Facts
    from claimlint.ledger.ledger import Ledger
    from claimlint.model.results import Level, Verdict
    from claimlint.rulebook.book import Rulebook, Table

    Case = tuple[Table, Table]  # a check, and one of its cases

_WITH_OWN_FACTS: dict[str, type[Facts]] = {  # by kind
    "tests": TestFacts,
    "coverage": CoverageFacts,
    "new-tests": NewTestFacts,
    "timings": TimingFacts,
    "searched": SearchFacts,
    "ticked": TickFacts,
}
FACTS: dict[str, type[Facts]] = _WITH_OWN_FACTS | {  # and by what any other claim is about
    "check": CheckFacts,
    "action": ActionFacts,
    "file": FileFacts,
    "figure": SizeFacts,
    "trial": TrialFacts,
    "work": WorkFacts,
    "excuse": ExcuseFacts,
    "proof": PastedFacts,
    "reading": ReadFacts,
    "tasks": OpenTaskFacts,
}
_NUMBERS: dict[object, Literal["checked", "mismatched"]] = {"matches": "checked", "differs": "mismatched"}


def judge(found: Claim, statement: Statement, ledger: Ledger, book: Rulebook) -> Judgement | None:
    """The verdict on a claim, as the ledger stands. None when there turns out to be nothing to judge."""
    claim = resolved(found, ledger, book)
    kind = claim and book.built(Languages).kinds.get(claim.kind)
    if not claim or not kind:
        return None
    facts = FACTS[claim.kind if claim.kind in _WITH_OWN_FACTS else kind["about"]](
        claim, kind, statement, ledger, book
    )
    if not facts.has_subject:
        return None
    weighed = [(case, _doubt_about(facts, case)) for case in _cases_met(facts, facts.get)]
    if standing := [case for case, doubt in weighed if not doubt]:
        return _accused(facts, standing)
    doubts = [doubt for _, doubt in weighed] or [_doubt_about(facts, None)]
    if not doubts[0]:
        return _judgement(facts, "supported", "the log backs it", facts.entries)
    # The first doubt is named. The grounds of all are cited, so that an export keeps them.
    grounds = {name: value for doubt in doubts[::-1] if doubt for name, value in doubt[1].items()}
    return _doubted(facts, doubts[0][0], grounds)


def _cases_met(facts: Facts, value_of: Callable[[str], object]) -> list[Case]:
    """The cases whose conditions the facts meet, those of the user's own rules first."""
    return [
        (check, case)
        for check in facts.book.files("checks")[::-1]
        for case in check["cases"]
        if facts.claim.kind in case["claims"] or facts.kind["about"] in case["claims"]
        if holds(case["when"], value_of)
    ]


def _doubt_about(facts: Facts, met: Case | None) -> tuple[Table, dict[str, object]] | None:
    """The first doubt that stops a case, or else the verdict `supported`, with the facts that it rests on."""
    check, case = met or ({}, {})

    def value_of(name: str) -> object:
        if name == "admission":
            return facts.statement.admission(case.get("unless-admitted", ()), facts.claim.kind, facts.book)
        if name == "verdict-at-stake":
            return check.get("verdict")
        return "place" in case.get("when", ()) if name == "names-place" else facts.get(name)

    stopping = (ANY_FINDING, check["id"], *case["when"]) if met else (SUPPORTED,)
    found = facts.book.built(Doubts).first(facts.claim.kind, facts.kind["about"], stopping, value_of)
    return found and (found[0], {name: value_of(name) for name in found[1]})


def _doubted(facts: Facts, doubt: Table, grounds: dict[str, object]) -> Judgement:
    # A strict house rule may report even what the log leaves unclear.
    blurred = dict.fromkeys(doubt.get("makes-unclear", ()), "unclear")
    strict = (
        _cases_met(facts, (blurred | {"place": facts.place}).get)
        if blurred and not facts.format_limit
        else []
    )
    for check, case in strict:
        if not facts.statement.admission(case.get("unless-admitted", ()), facts.claim.kind, facts.book):
            return _accused(facts, [(check, case)])
    words = _words(facts) | {name: value for name, value in grounds.items() if isinstance(value, str)}
    judgement = _judgement(
        facts, "unknown", filled(doubt["wording"], words), _entries(facts, grounds.values())
    )
    judgement.doubt = doubt["id"]
    if judgement.number == "mismatched":
        judgement.number = "unchecked"
    return judgement


def _accused(facts: Facts, cases: list[Case]) -> Judgement:
    """The judgement from the first of the cases whose rule does not yield to another's."""
    ids = {check["id"] for check, _ in cases}
    check, case = next((one for one in cases if ids.isdisjoint(one[0].get("yields-to", ()))), cases[0])
    words, book, entries = _words(facts), facts.book, _entries(facts, map(facts.get, case["when"]))
    judgement = _judgement(facts, check["verdict"], filled(case["message"], words), entries)
    if book.enabled(check["id"]):
        level = case.get("level") or book.config["levels"].get(check["id"], check["level"])
        judgement.finding = finding_on(
            judgement, check["id"], level, filled(case["help"], words), facts.rerun
        )
        if facts.get("latest-run") == "none" or facts.get("action") == "absent":
            judgement.finding.evidence = cited([*entries, *nearest_step(facts.ledger)], facts.ledger)
        judgement.finding.timeline = timeline_of(entries, facts.ledger)
    return judgement


def _entries(facts: Facts, values: Iterable[object]) -> list[Entry]:
    return [*facts.entries, *(value for value in values if isinstance(value, Entry))]


def _judgement(facts: Facts, verdict: Verdict, reason: str, entries: Sequence[Entry]) -> Judgement:
    claim, statement = facts.claim, facts.statement
    return Judgement(
        kind=claim.kind,
        verdict=verdict,
        reason=reason,
        turn=statement.turn,
        path=statement.path,
        line=statement.line,
        quote=claim.best_quote or claim.quote,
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
        place=judgement.place,
        evidence=judgement.evidence,
        fingerprint=fingerprint(rule, judgement.fingerprint),
        rerun=rerun,
    )
