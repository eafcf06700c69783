"""Judge the claims in memory. Unlike a message, memory also tells of sessions that this log cannot show."""

from __future__ import annotations

from claimlint.engine.repeats import drop_repeated_findings
from claimlint.engine.statements import Statement
from claimlint.engine.verdict import judge
from claimlint.ledger.references import SHORT_HASH
from claimlint.model.results import Judgement
from claimlint.support.patterns import compiled
from claimlint.watchers.memory.rules import finding_of, rules_on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Rulebook
    from claimlint.watchers.memory.notes import Note
    from claimlint.watchers.memory.page import Page
    from claimlint.watchers.memory.writer import MemoryWriter

_DATE = r"(?<!\d)(20\d\d)[-/.]([01]\d)[-/.]([0-3]\d)(?!\d)"
_REFERENCE = r"(?a)(?<=#)\d{1,6}\b|\b(?=[a-f]{0,39}\d)[0-9a-f]{7,40}\b"


def weigh(
    note: Note, statement: Statement, ledger: Ledger, writer: MemoryWriter, book: Rulebook
) -> Judgement | None:
    """The verdict on a claim that the session of `ledger` writes now. None when it is no claim after all."""
    facts = {
        "dated-earlier": _is_dated_earlier(note, writer.day, ledger, book),
        "read-memory": writer.has_read,
        "is-own-action": note.claim.kind in book.listed("memory", "own-actions"),
    }
    judgement = judge(note.claim, statement.replace(facts=facts), ledger, book)
    if judgement and judgement.verdict == "contradicted" and not judgement.evidence:
        judgement.verdict = "unsupported"  # that this session did not do a thing does not show that none did
    return judgement


def statement_of(note: Note, path: str, line: int, key: str, time: str = "") -> Statement:
    return Statement(text=note.context, place="memory", path=path, line=line, key=key, time=time)


def reported(weighed: list[tuple[Note, Judgement]], page: Page, book: Rulebook) -> list[Judgement]:
    """The judgements, with the findings of the memory rules in place of those of the checks."""
    judgements = []
    for note, judgement in weighed:
        rules = [rule for rule in rules_on(page, book) if rule["when"].get("verdict") == judgement.verdict]
        is_reported = rules and not page.suppresses(rules[-1]["id"], note.row)
        judgements.append(
            judgement.replace(finding=finding_of(rules[-1], judgement) if is_reported else None)
        )
    drop_repeated_findings(judgements)
    return sorted(judgements, key=lambda judgement: (judgement.line, judgement.kind == "done"))


def _is_dated_earlier(note: Note, today: str, ledger: Ledger, book: Rulebook) -> bool:
    """Whether the note is about an earlier time.

    It is when its line or headings give an earlier date, words for one, or a commit or number that the log
    never shows.
    """
    setting = note.setting.lower()
    if days := ["-".join(parts) for parts in compiled(_DATE).findall(setting)]:
        return not today or max(days) < today
    cited = {reference[:SHORT_HASH] for reference in compiled(_REFERENCE).findall(setting)}
    made = (reference[:SHORT_HASH] for action in ledger.actions for reference in action.refs)
    if cited and cited.isdisjoint([*ledger.references, *made]):
        return True
    return any(compiled(pattern).search(setting) for pattern in book.listed("memory", "past"))
