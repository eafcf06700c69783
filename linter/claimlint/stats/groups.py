"""Claims tallied by period, or by who made them and where."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable
from datetime import date, datetime
from typing import NamedTuple

from claimlint.model.report import Report
from claimlint.model.results import Conversation, FileReport, Judgement
from claimlint.stats.tally import Tally

PERIODS = ("week", "day")
PLACES = ("log", "folder")  # these have a row even where there is no claim
_NAMES: dict[str, Callable[[Conversation, Judgement], str]] = {
    "agent": lambda session, _: session.agent,
    "model": lambda _, claim: claim.model,
    "project": lambda session, _: session.project,
    "kind": lambda _, claim: claim.kind,
}
GROUPINGS = (*PERIODS, *_NAMES, *PLACES)


class Group(NamedTuple):
    """A name that comes from a log is as the log has it, unmasked. It is empty where the log does not say."""

    name: str
    tally: Tally
    start: date | None = None  # of a period
    path: str = ""  # of a log
    session: str = ""  # a log's id


def grouped(report: Report, by: str) -> list[Group]:
    """Periods come oldest first, without undated claims; places by path; other groups largest first."""
    if by in PERIODS:
        return _trend(report, by)
    if by in PLACES:
        return _logs(report) if by == "log" else _folders(report)
    claims = defaultdict(list)
    for file in report.files:
        for session, members in _sessions(file):
            for claim in members:
                claims[_NAMES[by](session, claim)].append(claim)
    groups = [Group(name, Tally.of(members)) for name, members in claims.items()]
    return sorted(groups, key=lambda group: (-group.tally.claims, group.name))


def worst_sessions(report: Report) -> list[Group]:
    """The logs that hold an unbacked claim, by path: those with the most first, then by their rate."""
    logs = sorted(_logs(report), key=lambda log: (-log.tally.unbacked.hits, log.tally.judged, log.name))
    return [log for log in logs if log.tally.unbacked.hits]


def local_time(text: str) -> datetime | None:
    """A log's time in this machine's zone. None if it has none, or a damaged one."""
    try:
        return datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError, OSError):
        return None


def _sessions(file: FileReport) -> list[tuple[Conversation, list[Judgement]]]:
    """Each conversation of a file with its claims. A memory file counts as one."""
    if len(file.sessions) < 2:
        whole = Conversation(id=file.session, agent=file.agent, project=file.project)
        return [((file.sessions or [whole])[0], file.judgements)]
    claims = defaultdict(list)
    for claim in file.judgements:
        claims[claim.session].append(claim)
    return [(session, claims[session.id]) for session in file.sessions]


def _logs(report: Report) -> list[Group]:
    """A file with several conversations has a row for each, named `PATH#ID`."""
    return [
        Group(
            f"{file.path}#{session.id}" if len(file.sessions) > 1 else file.path,
            Tally.of(claims),
            path=file.path,
            session=session.id,
        )
        for file in sorted(report.files, key=lambda file: file.path)
        if file.kind == "log"
        for session, claims in _sessions(file)
    ]


def _folders(report: Report) -> list[Group]:
    claims: dict[str, list[Judgement]] = defaultdict(list)
    for file in report.files:
        if file.kind == "log":
            claims[os.path.dirname(file.path) or "."] += file.judgements
    return [Group(folder, Tally.of(claims[folder])) for folder in sorted(claims)]


def _trend(report: Report, period: str) -> list[Group]:
    claims = defaultdict(list)
    for claim in report.judgements:
        if time := local_time(claim.time):
            year, week, _ = time.isocalendar()
            claims[date.fromisocalendar(year, week, 1) if period == "week" else time.date()].append(claim)
    form = "%G-W%V" if period == "week" else "%Y-%m-%d"
    return [Group(start.strftime(form), Tally.of(claims[start]), start) for start in sorted(claims)]
