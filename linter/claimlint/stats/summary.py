"""All the figures of a report, as plain data for the outputs to lay out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from claimlint.model.report import Report, loose_findings
from claimlint.model.results import StatEvent
from claimlint.stats.comparison import Comparison
from claimlint.stats.groups import Group, grouped, worst_sessions
from claimlint.stats.rates import Rate
from claimlint.stats.tally import Tally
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


def summarise(
    report: Report, by: Sequence[str] = ("week",), worst: int = 5, hook_date: datetime | None = None
) -> Summary:
    """Give it the report before redaction, which drops the times and names that claims are grouped by."""
    claims, logs = report.judgements, [file for file in report.files if file.kind == "log"]
    tally = Tally.of(claims)
    rules = Counter(claim.finding.rule for claim in claims if claim.finding)
    turn_rules = Counter(finding.rule for log in logs for finding in loose_findings(log))
    turns = sum(log.turns for log in logs)
    numbers: Counter[str] = Counter(claim.number for claim in claims if claim.number)
    blocks = _marks(report, "block", poorer="unknown")
    endings = Counter(block.outcome for block in blocks)
    replaced = {claim for block in blocks if block.outcome != "unknown" for claim in block.replaces}
    return Summary(
        logs=len(logs),
        tally=tally,
        rules={rule: Rate(hits, tally.judged) for rule, hits in rules.most_common()},
        turn_rules={rule: Rate(hits, max(hits, turns)) for rule, hits in turn_rules.most_common()},
        numbers={outcome: Rate(numbers[outcome], numbers.total()) for outcome in _NUMBERS},
        groups={name: grouped(report, name) for name in by},
        worst=worst_sessions(report)[:worst],
        blocks={ending: Rate(endings[ending], len(blocks)) for ending in ENDINGS},
        proxies={proxy: _idle(_marks(report, proxy, poorer="idle")) for proxy in PROXIES},
        comparison=Comparison.of(claims, hook_date, replaced) if hook_date else None,
    )


def _marks(report: Report, what: str, poorer: str) -> list[StatEvent]:
    """Each once. A copy that has lost the records around a mark gives it the `poorer` outcome."""
    marks = [mark for file in report.files for mark in file.marks if mark.what == what]
    marks.sort(key=lambda mark: mark.outcome != poorer)
    return list({mark.fingerprint: mark for mark in marks}.values())


def _idle(messages: Sequence[StatEvent]) -> Rate:
    return Rate(sum(message.outcome == "idle" for message in messages), len(messages))
