"""Judge one write to memory, on the evidence as it stands at that point of a session."""

from __future__ import annotations

from claimlint.engine.citations import shown
from claimlint.engine.statements import fingerprint
from claimlint.model.results import Evidence
from claimlint.watchers.memory.notes import added_notes
from claimlint.watchers.memory.page import Page
from claimlint.watchers.memory.structure import flaws
from claimlint.watchers.memory.verdicts import reported, statement_of, weigh

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.engine.session import Session
    from claimlint.ledger.ledger import Ledger
    from claimlint.model.results import Finding, Judgement
    from claimlint.rulebook.book import Rulebook
    from claimlint.watchers.memory.structure import Tree
    from claimlint.watchers.memory.writer import MemoryWriter
    from claimlint.watchers.memory.writes import Write


def judge_write(
    write: Write, session: Session, writer: MemoryWriter, book: Rulebook, tree: Tree | None = None
) -> tuple[list[Judgement], list[Finding]]:
    """The judgements of its claims, and the findings that judge none."""
    page = Page(write.path, write.new, write.old or "")
    line = writer.line if write.file else write.line
    key = fingerprint(write.path, writer.time or session.id, write.new)
    ledger = ledger_at(write, session)
    where = Evidence(
        kind="change", line=write.line, file=write.file, subject=shown(write.path, ledger), result="written"
    )
    place = [where] if write.line else []  # a write that is still to come has no line
    weighed = []
    for note in added_notes(page, book, writer.elsewhere(write)):
        statement = statement_of(note, session.path, line, key, writer.time).replace(turn=session.turns)
        if judgement := weigh(note, statement, ledger, writer, book):
            weighed.append((note, judgement.replace(evidence=[*judgement.evidence, *place])))
    findings = flaws(page, session.path, key, tree, book) if write.whole else []
    return reported(weighed, page, book), [one.replace(line=line, evidence=place) for one in findings]


def ledger_at(write: Write, session: Session) -> Ledger:
    if write.follows_work:
        return session.ledger.replace(format_limit="the same command first runs something that may back it")
    return session.ledger
