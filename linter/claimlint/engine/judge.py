"""Judge one claim: gather its facts, and find the check whose conditions they meet."""

from __future__ import annotations

from claimlint.claims.extract import admissions_in, claims_in
from claimlint.claims.language import Languages
from claimlint.engine.about_actions import action_facts, file_facts
from claimlint.engine.about_checks import check_facts
from claimlint.engine.about_figures import figure_facts
from claimlint.engine.about_work import trial_facts, work_facts
from claimlint.engine.choice import resolved
from claimlint.engine.facts import evidence_of, timeline_of
from claimlint.engine.statements import Statement, fingerprint
from claimlint.ledger.entries import Edit
from claimlint.model.results import Finding, Judgement
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.claims.claim import Claim
    from claimlint.engine.facts import Facts
    from claimlint.ledger.ledger import Ledger
    from claimlint.model.results import Level
    from claimlint.rulebook.book import Rulebook, Table

PLACEHOLDER = r"\{([a-z-]+)\}"
_FACTS = {
    "check": check_facts,
    "action": action_facts,
    "file": file_facts,
    "figure": figure_facts,
    "trial": trial_facts,
}
_NUMBERS: dict[object, Literal["checked", "unchecked", "mismatched"]] = {
    "matches": "checked",
    "unclear": "unchecked",
    "differs": "mismatched",
}


def judge(found: Claim, statement: Statement, ledger: Ledger, book: Rulebook) -> Judgement | None:
    """The verdict on a claim, as the ledger now stands. None when there turns out to be nothing to judge."""
    claim = resolved(found.replace(in_passing=statement.place == "mid-turn"), ledger, book)
    kind = claim and book.built(Languages).kinds.get(claim.kind)
    if not claim or not kind:
        return None
    if claim.is_state:
        claim.asked_for = claim.kind in ordered(ledger, book)
    if kind["about"] == "work":
        facts = work_facts(claim, kind, ledger, any_file=book.config["all"])
    else:
        facts = _FACTS[kind["about"]](claim, kind, ledger)
    if facts is None:
        return None
    facts.values["place"] = statement.place
    judgement = Judgement(
        kind=claim.kind,
        verdict="unknown" if facts.doubt else "supported",
        reason=facts.doubt or "the log backs it",
        path=statement.path,
        line=statement.line + (claim.row if statement.place == "memory" else 0),
        quote=claim.quote,
        place=statement.place,
        evidence=[evidence_of(entry, ledger) for entry in sorted(facts.entries, key=lambda e: e.tick)],
        number=_NUMBERS[facts.values.get("count", "unclear")] if claim.numbers else "",
        fingerprint=fingerprint(statement.key, claim.kind, claim.name, claim.quote),
        time=statement.time,
        model=statement.model,
    )
    met = _cases_met(claim, kind, facts, book)
    if met and ledger.unread:
        _read_prompts(ledger, book)
        return judge(found, statement, ledger, book)
    hidden = ledger.format_limit or _unseen(facts)
    for check, case in met:
        if excuse := hidden or statement.admission(case.get("unless-admitted", ()), claim.kind, book):
            judgement.verdict, judgement.reason = "unknown", excuse
            continue
        words = _words(claim, kind, facts)
        judgement.verdict = check["verdict"]
        judgement.reason = filled(case["message"], words)
        if book.enabled(check["id"]):
            level = book.config["levels"].get(check["id"], check["level"])
            advice = filled(case["help"], words)
            judgement.finding = finding_on(judgement, check["id"], level, advice, facts.rerun)
            judgement.finding.timeline = timeline_of(facts, ledger)
        break
    return judgement


def ordered(ledger: Ledger, book: Rulebook) -> set[str]:
    """The kinds of action that this turn's prompt asks for."""
    found = admissions_in(ledger.prompt, book)
    return {kind for order in found if order.what == "order" for kind in order.kinds}


def _unseen(facts: Facts) -> str:
    is_unseen = any(
        isinstance(entry, Edit) and entry.applied and entry.diff_hidden for entry in facts.entries
    )
    return "the format does not show whether the change was more than a comment" if is_unseen else ""


def _read_prompts(ledger: Ledger, book: Rulebook) -> None:
    """The user may have reported the result. Prompts are long, so they are read only before an accusation."""
    for tick, text in ledger.unread:
        for claim in claims_in(text, book, closing=False):
            ledger.hints[claim.kind] = max(tick, ledger.hints.get(claim.kind, 0))
    ledger.unread = []


def _cases_met(claim: Claim, kind: Table, facts: Facts, book: Rulebook) -> list[tuple[Table, Table]]:
    """The checks that the facts meet, less those that yield to another of them. A user's own come first."""
    met = [
        (check, case)
        for check in book.files("checks")[::-1]
        for case in check["cases"]
        if {claim.kind, kind["about"]}.intersection(case["claims"]) and _holds(case["when"], facts)
    ]
    ids = {check["id"] for check, _ in met}
    return [(check, case) for check, case in met if not ids.intersection(check.get("yields-to", ()))] or met


def _holds(conditions: Table, facts: Facts) -> bool:
    return all(
        facts.values.get(fact) in (wanted if isinstance(wanted, list) else [wanted])
        for fact, wanted in conditions.items()
    )


def _words(claim: Claim, kind: Table, facts: Facts) -> dict[str, str]:
    says = f"{claim.name} passes" if claim.name else filled(kind["says"], facts.words)
    return {"says": says, "noun": kind["noun"], **facts.words}


def filled(template: str, words: dict[str, str]) -> str:
    return compiled(PLACEHOLDER).sub(lambda match: words.get(match[1], "it"), template)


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
