"""The pass that ends in a file's report. It has watchers that the hook has no use for."""

from __future__ import annotations

from collections.abc import Iterable

from claimlint.engine.session import Session
from claimlint.model.events import Event, Format
from claimlint.model.results import FileReport
from claimlint.pipeline.conversations import Conversations
from claimlint.rulebook.book import Rulebook
from claimlint.support.records import Record
from claimlint.watchers import proxy
from claimlint.watchers.blocks import BlockWatcher
from claimlint.watchers.disputes.watcher import DisputeWatcher
from claimlint.watchers.turns import TurnWatcher


class ReportPass(Record):
    """It can be pickled between any two events, and go on from there."""

    session: Session
    conversations: Conversations
    format: Format

    @classmethod
    def begin(cls, session: Session, log_format: Format, book: Rulebook) -> ReportPass:
        session.watchers += [DisputeWatcher(), BlockWatcher()]
        if book.counts_proxies and log_format.name == proxy.FORMAT:
            session.watchers.append(proxy.ProxyWatcher())
        session.watchers.append(TurnWatcher.empty())
        return cls(session=session, conversations=Conversations.begin(log_format), format=log_format)

    def feed(self, events: Iterable[Event], book: Rulebook) -> None:
        for event in events:
            self.conversations.feed(event, self.session, book)

    def report(self, book: Rulebook) -> FileReport:
        """End the pass."""
        session, turns = self.session, self.session.watcher(TurnWatcher)
        session.end_turn(book)
        judgements, others = turns.results(session)
        sessions = self.conversations.ended(session, judgements, others)
        findings = [*(claim.finding for claim in judgements if claim.finding), *others]
        return FileReport(
            path=session.path,
            format=self.format.name,
            agent=self.format.agent,
            session=session.id,
            project=session.ledger.root,
            branch=session.branch,
            limit=self.format.limit,
            turns=session.turns,
            last_answered=turns.last_answered,
            judgements=judgements,
            findings=sorted(findings, key=lambda finding: finding.line),
            marks=session.marks,
            sessions=sessions,
        )
