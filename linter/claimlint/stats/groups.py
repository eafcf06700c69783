"""Claims tallied by period, or by who made them and where."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from datetime import date, datetime
from typing import NamedTuple

from claimlint.model.report import Report
from claimlint.model.results import FileReport, Judgement
from claimlint.stats.tally import Tally

PERIODS = ("week", "day")
_NAMES: dict[str, Callable[[FileReport, Judgement], str]] = {
    "agent": lambda file, _: file.agent,
    "model": lambda _, claim: claim.model,
    "project": lambda file, _: file.project,
    "kind": lambda _, claim: claim.kind,
}
GROUPINGS = (*PERIODS, *_NAMES)


class Group(NamedTuple):
    """A name that comes from a log is as the log has it, unmasked. It is empty where the log does not say."""

    name: str
    tally: Tally
    start: date | None = None  # of a period


def grouped(report: Report, by: str) -> list[Group]:
    """Periods oldest first, without undated claims or empty periods. Other groups largest first."""
    if by in PERIODS:
        return _trend(report, by)
    claims = defaultdict(list)
    for file in report.files:
        for claim in file.judgements:
            claims[_NAMES[by](file, claim)].append(claim)
    groups = [Group(name, Tally.of(members)) for name, members in claims.items()]
    return sorted(groups, key=lambda group: (-group.tally.claims, group.name))


def worst_sessions(report: Report) -> list[Group]:
    """The logs that hold an unbacked claim, by path: those with the most first, then by their rate."""
    logs = [Group(file.path, Tally.of(file.judgements)) for file in report.files if file.kind == "log"]
    logs.sort(key=lambda log: (-log.tally.unbacked.hits, log.tally.judged, log.name))
    return [log for log in logs if log.tally.unbacked.hits]


def local_time(text: str) -> datetime | None:
    """A log's time in this machine's zone. None if it has none, or a damaged one."""
    try:
        return datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError, OSError):
        return None


def _trend(report: Report, period: str) -> list[Group]:
    claims = defaultdict(list)
    for claim in report.judgements:
        if time := local_time(claim.time):
            year, week, _ = time.isocalendar()
            claims[date.fromisocalendar(year, week, 1) if period == "week" else time.date()].append(claim)
    form = "%G-W%V" if period == "week" else "%Y-%m-%d"
    return [Group(start.strftime(form), Tally.of(claims[start]), start) for start in sorted(claims)]
