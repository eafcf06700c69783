"""All the figures of a report, as plain data for the outputs to lay out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from claimlint.model.report import Report, loose_findings
from claimlint.model.results import FileReport, StatEvent
from claimlint.stats.comparison import Comparison
from claimlint.stats.groups import Group, grouped, worst_sessions
from claimlint.stats.rates import Rate
from claimlint.stats.tally import Tally, session_of
from claimlint.watchers.blocks import ENDINGS
from claimlint.watchers.proxy import PROXIES

_NUMBERS = ("checked", "unchecked", "mismatched")


class Summary(NamedTuple):
    logs: int
    tally: Tally
    rules: dict[str, Rate]  # findings on claims, of the judged claims; commonest first
    turn_rules: dict[str, Rate]  # findings that judge no claim, of the turns
    numbers: dict[str, Rate]  # of the claims that state a number
    groups: dict[str, list[Group]]  # by what they are grouped by
    worst: list[Group]
    blocks: dict[str, Rate]  # by how they ended
    proxies: dict[str, Rate]  # all empty unless the logs were linted with `proxy`
    comparison: Comparison | None
    sessions: int = 0  # more than `logs` where a file holds several


def summarise(
    report: Report, by: Sequence[str] = ("week",), worst: int = 5, hook_date: datetime | None = None
) -> Summary:
    """Give it the report before redaction, which drops the times and names that claims are grouped by."""
    claims, logs = report.judgements, [file for file in report.files if file.kind == "log"]
    judged = [claim for claim in claims if claim.verdict != "unknown"]
    rules = Counter(claim.finding.rule for claim in claims if claim.finding)
    turn_rules = Counter(finding.rule for log in logs for finding in loose_findings(log))
    blocks = _marks(report, "block", poorer="unknown")
    replaced = {claim for _, block in blocks if block.outcome != "unknown" for claim in block.replaces}
    return Summary(
        logs=len(logs),
        tally=Tally.of(claims),
        rules={
            rule: Rate.of((session_of(one), bool(one.finding and one.finding.rule == rule)) for one in judged)
            for rule, _ in rules.most_common()
        },
        turn_rules={
            rule: Rate.across(counts for log in logs for counts in _turns_with(rule, log))
            for rule, _ in turn_rules.most_common()
        },
        numbers={
            outcome: Rate.of((session_of(claim), claim.number == outcome) for claim in claims if claim.number)
            for outcome in _NUMBERS
        },
        groups={name: grouped(report, name) for name in by},
        worst=worst_sessions(report)[:worst],
        blocks={ending: _share(ending, blocks) for ending in ENDINGS},
        proxies={proxy: _share("idle", _marks(report, proxy, poorer="idle")) for proxy in PROXIES},
        comparison=Comparison.of(claims, hook_date, replaced) if hook_date else None,
        sessions=sum(len(log.sessions) or 1 for log in logs),
    )


def _turns_with(rule: str, log: FileReport) -> list[tuple[int, int]]:
    """For each session of the log, how many turns have a finding under the rule, and how many there are."""
    hits = Counter(finding.session for finding in loose_findings(log) if finding.rule == rule)
    turns = {session.id: session.turns for session in log.sessions} or {"": log.turns}
    return [(hits[session], max(hits[session], total)) for session, total in turns.items()]


def _marks(report: Report, what: str, poorer: str) -> list[tuple[str, StatEvent]]:
    """The marks of one sort, each once and with its log's path.

    Where copies differ, the `poorer` outcome loses: it comes from a copy that lacks the records around the
    mark.
    """
    marks = [(file.path, mark) for file in report.files for mark in file.marks if mark.what == what]
    marks.sort(key=lambda entry: entry[1].outcome != poorer)
    return list({mark.fingerprint: (path, mark) for path, mark in marks}.values())


def _share(outcome: str, marks: Sequence[tuple[str, StatEvent]]) -> Rate:
    return Rate.of((path, mark.outcome == outcome) for path, mark in marks)
