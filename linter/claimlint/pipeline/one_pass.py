"""Put a pass together: the engine, and the watchers that go along with it."""

from __future__ import annotations

from claimlint.engine.session import Session
from claimlint.model.results import FileReport
from claimlint.watchers.memory.watcher import MemoryWatcher
from claimlint.watchers.pressure.watcher import PressureWatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from claimlint.engine.session import Watcher
    from claimlint.model.events import Event, Format
    from claimlint.rulebook.book import Rulebook


def begin_session(path: str, log_format: Format) -> Session:
    """A session with the watchers that the hook and the command line share."""
    return Session.begin(path, log_format, [PressureWatcher(), MemoryWatcher(seen={})])


def _report_watchers(log_format: Format, book: Rulebook) -> list[Watcher]:
    """Those that the hook has no use for, and must not pay to import."""
    from claimlint.watchers import blocks, proxy
    from claimlint.watchers.disputes.watcher import DisputeWatcher

    is_counted = book.counts_proxies and log_format.name == proxy.FORMAT
    return [DisputeWatcher(), blocks.BlockWatcher(), *([proxy.ProxyWatcher()] if is_counted else [])]


def judge_log(events: Iterable[Event], log_format: Format, book: Rulebook, path: str) -> FileReport:
    from claimlint.pipeline.conversations import Conversations
    from claimlint.watchers.turns import TurnWatcher

    session, turns = begin_session(path, log_format), TurnWatcher.empty()
    session.watchers += [*_report_watchers(log_format, book), turns]
    conversations = Conversations.begin(log_format)
    for event in events:
        conversations.feed(event, session, book)
    session.end_turn(book)
    judgements, others = turns.results(session)
    sessions = conversations.ended(session, judgements, others)
    findings = [*(claim.finding for claim in judgements if claim.finding), *others]
    return FileReport(
        path=path,
        format=log_format.name,
        agent=log_format.agent,
        session=session.id,
        project=session.ledger.root,
        branch=session.branch,
        limit=log_format.limit,
        turns=session.turns,
        last_answered=turns.last_answered,
        judgements=judgements,
        findings=sorted(findings, key=lambda finding: finding.line),
        marks=session.marks,
        sessions=sessions,
    )
