"""Put a pass together: the engine, and the watchers that go along with it."""

from __future__ import annotations

from claimlint.engine.session import Session
from claimlint.watchers.memory.watcher import MemoryWatcher
from claimlint.watchers.pressure.watcher import PressureWatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from claimlint.model.events import Event, Format
    from claimlint.model.results import FileReport
    from claimlint.readers.log import Log
    from claimlint.rulebook.book import Rulebook


def begin_session(path: str, log_format: Format) -> Session:
    """A session with the watchers that the hook and the command line share."""
    return Session.begin(path, log_format, [PressureWatcher(), MemoryWatcher(seen={})])


def judge_log(events: Iterable[Event], log_format: Format, book: Rulebook, path: str) -> FileReport:
    """The report on a whole log."""
    from claimlint.pipeline.report_pass import ReportPass

    whole = ReportPass.begin(begin_session(path, log_format), log_format, book)
    whole.feed(events, book)
    return whole.report(book)


def with_problems(report: FileReport, log: Log, is_named: bool) -> FileReport:
    """The report with what could not be read or understood in its log."""
    return report.replace(
        skipped_lines=log.skipped_lines, first_skip=log.first_problem, warnings=log.warnings(is_named)
    )
