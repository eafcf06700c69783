"""Memory files as they are stored, apart from the sessions that wrote them."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from claimlint.engine.statements import Statement
from claimlint.engine.verdict import judge
from claimlint.ledger.ledger import Ledger
from claimlint.model.results import FileReport, Judgement
from claimlint.rulebook.book import Rulebook
from claimlint.support import paths
from claimlint.support.text import read_text
from claimlint.watchers.memory.notes import Note, added_notes
from claimlint.watchers.memory.page import Page
from claimlint.watchers.memory.rules import finding_of, rules_on
from claimlint.watchers.memory.structure import Tree, flaws
from claimlint.watchers.memory.verdicts import reported, statement_of

NO_LOG = "no-log"  # the id of the doubt about a claim whose log was sought in vain


class StoredClaim(NamedTuple):
    """A claim that a change adds to a stored page."""

    page: Page
    note: Note
    statement: Statement


def resolved_path(path: str) -> str:
    """The folder's links are followed, as git does. The file's own are not, since its name matters."""
    folder, name = os.path.split(os.path.abspath(path))
    return paths.resolve(os.path.join(os.path.realpath(folder), name))


def lint_file(path: str, book: Rulebook) -> FileReport:
    """A whole file, without looking for the logs that wrote it."""
    page = Page(resolved_path(path), read_text(path))
    entries = entries_of(page, path, book)
    return report_on(page, path, with_verdicts(entries, {}, "not-sought", book), Tree(), book)


def entries_of(page: Page, shown: str, book: Rulebook, elsewhere: Container[int] = ()) -> list[StoredClaim]:
    copies: Counter[str] = Counter()
    entries = []
    for note in added_notes(page, book, elsewhere):
        copies[note.words] += 1
        key = f"{_key(shown)} {copies[note.words]}"
        entries.append(StoredClaim(page, note, statement_of(note, shown, note.row + 1, key)))
    return entries


def with_verdicts(
    entries: Sequence[StoredClaim], known: Mapping[int, Judgement | None], log: str, book: Rulebook
) -> list[tuple[Note, Judgement]]:
    """Each note with its verdict, from `known` by the `id` of its entry, or else judged without a log.

    `log` then says why there is no log.
    """
    verdicts = (
        known[id(entry)]
        if id(entry) in known
        else judge(entry.note.claim, entry.statement.replace(facts={"log": log}), Ledger.empty(), book)
        for entry in entries
    )
    return [(entry.note, verdict) for entry, verdict in zip(entries, verdicts, strict=True) if verdict]


def report_on(
    page: Page,
    shown: str,
    weighed: list[tuple[Note, Judgement]],
    tree: Tree,
    book: Rulebook,
    *,
    require_evidence: bool = False,
) -> FileReport:
    if require_evidence:
        weighed = [
            (note, j.replace(verdict="unsupported") if j.doubt == NO_LOG else j) for note, j in weighed
        ]
    judgements = reported(weighed, page, book)
    _note_missing_logs(judgements, page, book)
    findings = [judgement.finding for judgement in judgements if judgement.finding]
    findings += flaws(page, shown, _key(shown), tree, book)
    return FileReport(
        path=shown, kind="memory", judgements=judgements, findings=sorted(findings, key=lambda f: f.line)
    )


def _note_missing_logs(judgements: list[Judgement], page: Page, book: Rulebook) -> None:
    """One note for the page says that its claims passed unchecked."""
    for rule in [rule for rule in rules_on(page, book) if rule["when"].get("verdict") == "unsupported"][-1:]:
        lost = [j for j in judgements if j.doubt == NO_LOG and not page.suppresses(rule["id"], j.line - 1)]
        advice = "name the log of the session that wrote it with --transcript"
        for judgement in lost:
            if judgement.finding:
                judgement.finding.help = advice
        if lost and lost[0].verdict == "unknown":
            others = f", and neither were {len(lost) - 1} more in this file" if len(lost) > 2 else ""
            others = ", and neither was 1 more in this file" if len(lost) == 2 else others
            message = f"this claim was not checked{others}: {lost[0].reason}"
            lost[0].finding = finding_of(rule, lost[0]).replace(level="note", message=message, help=advice)


def _key(shown: str) -> str:
    """Many memory files share a name, and may share a line, so the path tells their findings apart."""
    return paths.relative(resolved_path(shown), resolved_path(os.getcwd()))
