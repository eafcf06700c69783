"""The text of `audit`: the worst and newest findings first, then the sessions that hold them."""

from __future__ import annotations

from claimlint.model.report import Report
from claimlint.model.results import Finding
from claimlint.outputs import text, wording
from claimlint.outputs.order import worst_and_newest_first

MAX_SESSIONS = 5


def render(report: Report) -> str:
    findings = worst_and_newest_first(report.findings)
    return "\n".join([*map(text.finding_block, findings), *_sessions(findings), text.summary(report)])


def _sessions(findings: list[Finding]) -> list[str]:
    """In a long list the worst findings scroll out of sight, so their sessions are named again at the end."""
    by_log: dict[str, list[Finding]] = {}
    for finding in findings:
        by_log.setdefault(finding.path, []).append(finding)
    if len(by_log) < 2:
        return []
    lines = [f"  {wording.session(found[0])}: {wording.by_level(found)}" for found in by_log.values()]
    if len(lines) > MAX_SESSIONS:
        lines[MAX_SESSIONS:] = [f"  and {wording.count(len(lines) - MAX_SESSIONS, 'more session')}"]
    return ["".join(f"{line}\n" for line in ["Sessions with findings, worst and newest first:", *lines])]
