"""Judge the claims in memory. Unlike a message, memory also tells of sessions that this log cannot show."""

from __future__ import annotations

from claimlint.claims.language import Languages
from claimlint.engine.choice import resolved
from claimlint.engine.judge import judge
from claimlint.engine.statements import Statement, fingerprint
from claimlint.ledger.ledger import Ledger
from claimlint.ledger.references import SHORT_HASH
from claimlint.model.results import Judgement
from claimlint.support.patterns import compiled
from claimlint.watchers.memory.files import memory_files
from claimlint.watchers.memory.rules import finding_of, rules_on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.claim import Claim
    from claimlint.rulebook.book import Rulebook
    from claimlint.watchers.memory.notes import Note
    from claimlint.watchers.memory.page import Page
    from claimlint.watchers.memory.watcher import MemoryWatcher

_DATE = r"(?<!\d)(20\d\d)[-/.]([01]\d)[-/.]([0-3]\d)(?!\d)"
_REFERENCE = r"(?a)(?<=#)\d{1,6}\b|\b(?=[a-f]{0,39}\d)[0-9a-f]{7,40}\b"
_EARLIER = "it may tell of an earlier session"
# Lessons often name a result in passing, of a bug or an experiment rather than of the work.
_IN_PASSING = "it is said in passing, and may be of something else"
_LONGEST_REPORT = 140


def weigh(
    note: Note, statement: Statement, ledger: Ledger, writer: MemoryWatcher, book: Rulebook
) -> Judgement | None:
    """The verdict on a claim that the session of `ledger` writes now. None when it is no claim after all."""
    if not (claim := resolved(note.claim, ledger, book)):
        return None
    if _is_of_the_past(note, writer.day, ledger, book):
        return unjudged(note, statement, _EARLIER, book)
    about = book.built(Languages).kinds[claim.kind]["about"]
    if about in ("work", "trial"):
        # Memory sums up the session, not the turn, and writing it is not the work.
        edits = [edit for edit in ledger.edits if edit.path not in book.built(memory_files)]
        ledger = ledger.replace(turn_start=0, edits=edits)
    judgement = judge(note.claim, statement, ledger, book)
    if not judgement:
        return unjudged(note, statement, "this session changed no code", book)
    if judgement.verdict in ("supported", "unknown"):
        return judgement
    if len(claim.quote) > _LONGEST_REPORT and not (claim.numbers or claim.extent):
        return judgement.replace(verdict="unknown", reason=_IN_PASSING, finding=None)
    if _may_be_recalled(claim, about, judgement, ledger, writer, book):
        return judgement.replace(verdict="unknown", reason=_EARLIER, finding=None)
    # That this session did not do a thing does not show that none did.
    return judgement if judgement.evidence else judgement.replace(verdict="unsupported")


def unjudged(note: Note, statement: Statement, reason: str, book: Rulebook) -> Judgement | None:
    """The verdict `unknown`. None when it is no claim after all."""
    if not (claim := resolved(note.claim, Ledger.empty(), book)):
        return None
    return Judgement(
        kind=claim.kind,
        verdict="unknown",
        reason=reason,
        path=statement.path,
        line=statement.line,
        quote=claim.quote,
        place="memory",
        number="unchecked" if claim.numbers else "",
        fingerprint=fingerprint(statement.key, claim.kind, claim.name, claim.quote),
        time=statement.time,
    )


def statement_of(note: Note, path: str, line: int, key: str, time: str = "") -> Statement:
    return Statement(text=note.context, place="memory", path=path, line=line, key=key, time=time)


def reported(weighed: list[tuple[Note, Judgement]], page: Page, book: Rulebook) -> list[Judgement]:
    """The judgements, with the findings of the memory rules in place of those of the checks."""
    judgements = []
    told: set[tuple[int, str]] = set()
    lines: set[int] = set()
    # That the work is done says least, so it is reported once, and not beside a claim that says more.
    for note, judgement in sorted(weighed, key=lambda pair: pair[1].kind == "done"):
        rules = [rule for rule in rules_on(page, book) if rule["when"].get("verdict") == judgement.verdict]
        key = (0 if judgement.kind == "done" else judgement.line, judgement.reason)
        finding = None
        if rules and not page.suppresses(rules[-1]["id"], note.row):
            if key not in told and not (judgement.kind == "done" and judgement.line in lines):
                finding = finding_of(rules[-1], judgement)
            told.add(key)
            lines.add(judgement.line)
        judgements.append(judgement.replace(finding=finding))
    return sorted(judgements, key=lambda judgement: judgement.line)


def _is_of_the_past(note: Note, today: str, ledger: Ledger, book: Rulebook) -> bool:
    """Whether it stands by an earlier date, words for one, or a commit or number that the log never shows."""
    setting = note.setting.lower()
    if days := ["-".join(parts) for parts in compiled(_DATE).findall(setting)]:
        return not today or max(days) < today
    cited = {reference[:SHORT_HASH] for reference in compiled(_REFERENCE).findall(setting)}
    made = (reference[:SHORT_HASH] for action in ledger.actions for reference in action.refs)
    if cited and cited.isdisjoint([*ledger.references, *made]):
        return True
    return any(compiled(pattern).search(setting) for pattern in book.listed("memory", "past"))


def _may_be_recalled(
    claim: Claim, about: str, judgement: Judgement, ledger: Ledger, writer: MemoryWatcher, book: Rulebook
) -> bool:
    """Whether a claim that the log does not back may still be true of work that the log does not hold."""
    if judgement.evidence:
        return judgement.number == "mismatched" and bool(claim.qualifiers)
    if about in ("action", "file"):
        is_own = claim.kind in book.listed("memory", "own-actions")
        return claim.is_state or not ledger.wrote_code or not is_own
    return writer.has_read or "history" in ledger.hints
