"""Find the write that put a claim into memory, and judge the claim as things stood then."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from glob import escape, glob
from itertools import groupby

from claimlint.engine.session import Session
from claimlint.ledger.ledger import Ledger
from claimlint.model.results import FileReport, Judgement
from claimlint.readers.history import history
from claimlint.readers.logs import NOT_A_LOG, open_file, open_log
from claimlint.rulebook.book import Rulebook
from claimlint.support import paths
from claimlint.support.errors import ClaimlintError
from claimlint.support.patterns import compiled
from claimlint.watchers.memory.files import MemoryFiles, memory_globs
from claimlint.watchers.memory.live import ledger_at
from claimlint.watchers.memory.matching import PageClaims
from claimlint.watchers.memory.notes import added_notes
from claimlint.watchers.memory.page import Page
from claimlint.watchers.memory.stored import StoredClaim
from claimlint.watchers.memory.structure import on_disk
from claimlint.watchers.memory.verdicts import weigh
from claimlint.watchers.memory.watcher import MemoryWatcher
from claimlint.watchers.memory.writes import Write

_ORIGIN = r"(?m)^ {0,8}originSessionId: *[\"']?([\w-]+)"


class _NamedFiles(MemoryFiles):
    """Memory files, and any file that has one of these names, of which there may be thousands."""

    def __init__(self, globs: Iterable[str], names: Collection[str]) -> None:
        super().__init__(globs)
        self._names = names
        self._endings = {posixpath.splitext(name)[1] or name for name in names}

    def may_be_named_in(self, text: str) -> bool:
        return any(ending in text for ending in self._endings) or super().may_be_named_in(text)

    def __contains__(self, path: str) -> bool:
        return posixpath.basename(path) in self._names or super().__contains__(path)


class Tracer(MemoryWatcher):
    """Replays one log in search of the writes of some entries."""

    pages: dict[str, dict[str, PageClaims]]  # by the file's name, and then its path
    wanted: MemoryFiles
    named: bool  # the user named this log, which may come from another machine and so have other folders
    found: dict[int, Judgement | None]  # by the `id` of the entry

    def files(self, book: Rulebook) -> MemoryFiles:
        return self.wanted

    def wrote(self, write: Write, session: Session, book: Rulebook) -> None:
        namesakes = self.pages.get(posixpath.basename(write.path), {})
        pages = [claims for path, claims in namesakes.items() if self._is_same_file(path, write, session)]
        written = Page(write.path, write.new, write.old or "")
        for note in added_notes(written, book, self.elsewhere(write)) if pages else []:
            for entry in (entry for claims in pages for entry in claims.written_by(note)):
                self.judge(entry, ledger_at(write, session), session.path, book)

    def judge(self, entry: StoredClaim, ledger: Ledger, log: str, book: Rulebook) -> None:
        judgement = weigh(entry.note, entry.statement, ledger, self, book)
        if judgement:
            whole = os.path.abspath(log)
            judgement.evidence = [
                one.replace(file=os.path.join(os.path.dirname(whole), one.file) if one.file else whole)
                for one in judgement.evidence
            ]
        self.found[id(entry)] = judgement

    def _is_same_file(self, path: str, write: Write, session: Session) -> bool:
        """The session may have worked in another checkout of the project."""
        return self.named or path.endswith("/" + paths.relative(write.path, session.ledger.root).lstrip("/"))


def trace(
    entries: Sequence[StoredClaim], transcript: str | None, projects: Sequence[str], book: Rulebook
) -> tuple[dict[int, Judgement | None], list[FileReport]]:
    """The verdicts by the `id` of each entry that a log could judge, and those logs."""
    if transcript:
        tracer, session, report = _replay(transcript, entries, book, named=True)
        for entry in entries:
            if id(entry) not in tracer.found:
                tracer.judge(entry, session.ledger, transcript, book)
        return tracer.found, [report]
    found: dict[int, Judgement | None] = {}
    logs = []
    for log in _candidates(entries, projects) if entries else ():
        if not (missing := [entry for entry in entries if id(entry) not in found]):
            break
        # A damaged log of some other session must not stop a commit.
        with suppress(ClaimlintError, OSError):
            if _may_write(log, {posixpath.basename(entry.page.path) for entry in missing}):
                tracer, _, report = _replay(log, missing, book, named=False)
                found |= tracer.found
                logs += [report] if tracer.found else []
    return found, logs


def _replay(
    path: str, entries: Sequence[StoredClaim], book: Rulebook, *, named: bool
) -> tuple[Tracer, Session, FileReport]:
    log = open_log(path) or open_file(path)
    if not log:
        raise ClaimlintError(f"{path}: {NOT_A_LOG}")
    pages: dict[str, dict[str, PageClaims]] = {}
    for page, own in groupby(sorted(entries, key=_path_of), key=_path_of):
        pages.setdefault(posixpath.basename(page), {})[page] = PageClaims(own)
    wanted = _NamedFiles(memory_globs(book), pages.keys())
    tracer = Tracer(seen={}, pages=pages, wanted=wanted, named=named, found={})
    session = Session.begin(path, log.format, [tracer])
    for event in log.events():
        session.feed(event, book)
    report = FileReport(path=path, format=log.format.name, agent=log.format.agent, judgements=[], findings=[])
    report = report.replace(session=session.id, limit=log.format.limit, turns=session.turns)
    return tracer, session, report.replace(skipped_lines=log.skipped_lines, first_skip=log.first_problem)


def _path_of(entry: StoredClaim) -> str:
    return entry.page.path


def _candidates(entries: Sequence[StoredClaim], projects: Sequence[str]) -> Iterator[str]:
    """The session that runs this command, then the project's, newest first, then those the files name."""
    everything = history()
    pages = {entry.page.path: entry.page for entry in entries}.values()
    current = os.environ.get("CLAUDE_CODE_SESSION_ID")
    creators = [found[1] for page in pages if (found := compiled(_ORIGIN).search(page.text[:2000]))]
    # Claude Code keeps a project's own memory in a folder beside its logs.
    beside = {
        log
        for page in pages
        if posixpath.basename(posixpath.dirname(page.path)) == "memory"
        for log in glob(os.path.join(escape(on_disk(page.path.rsplit("/", 2)[0])), "*.jsonl"))
    }
    ours = beside.union(*(history(project=project) for project in projects))
    yield from dict.fromkeys(
        [
            *(log for log in everything if current and current in os.path.basename(log)),
            *sorted(filter(os.path.isfile, ours), key=os.path.getmtime, reverse=True),
            *(log for log in everything if any(creator in os.path.basename(log) for creator in creators)),
        ]
    )


def _may_write(log: str, names: set[str]) -> bool:
    """Whether the log may write a file of one of these names.

    Searching the bytes is far quicker than a replay. It cannot see into an archive or a subagent's log, so
    those always may.
    """
    if not log.endswith(".jsonl") or os.path.isdir(log.removesuffix(".jsonl")):
        return True
    wanted = [name.encode() if name.isascii() else b"" for name in names]
    with open(log, "rb") as file:
        return any(name in line for line in file for name in wanted)
