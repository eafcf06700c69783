"""Phrases that several formats share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from claimlint.model.report import LEVELS, VERDICTS, Report
from claimlint.model.results import Evidence, Finding

SETTLED = {
    "verified": "the check passed later in this log",
    "retracted": "the agent took this back later in this log",
}


def count(number: int, noun: str) -> str:
    """As in: 1 log, 1,200 logs."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def headline(report: Report) -> str:
    """As in: 1 error in 1 log. 4 claims: 2 supported, 1 contradicted, 1 unknown."""
    counts = report.counts
    if not report.files:
        return no_log(report)
    found = _listed([count(counts[level], level) for level in LEVELS if counts[level]]) or "No findings"
    files = {"log": counts["logs"], "memory file": counts["memory_files"]}
    checked = _listed([count(number, noun) for noun, number in files.items() if number])
    verdicts = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in VERDICTS if counts[verdict])
    claims = f"{count(counts['claims'], 'claim')}: {verdicts}" if verdicts else "No claims"
    return f"{found} in {checked}. {claims}."


def no_log(report: Report) -> str:
    none_is_new = report.base and not report.errors
    return "No log was checked: none is new since the base." if none_is_new else "No log was checked."


def remarks(report: Report) -> list[str]:
    """Sentences on whatever the headline leaves out."""
    lines = sum(file.skipped_lines for file in report.files)
    skipped = {
        f"{count(len(report.errors), 'file')} that could not be checked": len(report.errors),
        count(lines, "unreadable line"): lines,
        count(report.repeated, "repeated claim"): report.repeated,
        f"{count(report.old, 'claim')} from before the base": report.old,
        f"{count(report.baselined, 'finding')} in the baseline": report.baselined,
    }
    what = _listed([phrase for phrase, number in skipped.items() if number])
    sentences = [f"Skipped {what}."] if what else []
    if settled := sum(bool(finding.settled) for finding in report.findings):
        sentences.append(f"Settled later in the same log: {count(settled, 'finding')}.")
    limits = Counter((file.format, file.limit) for file in report.files if file.limit)
    sentences += [
        f"The {name} format ({count(logs, 'log')}) {limit}, so some claims may be unknown."
        for (name, limit), logs in sorted(limits.items())
    ]
    return sentences


def cautions(report: Report) -> list[str]:
    """What the user should look into, though it is no finding and stopped nothing."""
    return [
        *report.warnings,
        *(
            f"{file.path}: skipped {count(file.skipped_lines, 'unreadable line')}"
            + (f" ({file.first_skip})" if file.first_skip else "")
            for file in report.files
            if file.skipped_lines
        ),
        *(
            f"{entry.path}: the baseline's {entry.rule} entry {entry.fingerprint} no longer matches a finding"
            for entry in report.stale_baseline
        ),
    ]


def place(evidence: Evidence) -> str:
    """Its line, with its file when that is not the claim's."""
    return f"{evidence.file}:{evidence.line}" if evidence.file else f"line {evidence.line}"


def shown(evidence: Evidence) -> str:
    """What it shows, or only its kind when quotes are left out."""
    text = evidence.subject or evidence.kind
    if evidence.result:
        text += f"  →  {evidence.result}"
    return f"{text} ({evidence.note})" if evidence.note else text


def evidence_line(evidence: Evidence) -> str:
    return f"{place(evidence)}: {shown(evidence)}"


def details(finding: Finding) -> list[str]:
    """The lines that follow a finding's message and quote."""
    lines = [evidence_line(evidence) for evidence in finding.evidence]
    if finding.settled:
        lines.append(f"settled: {SETTLED[finding.settled]}")
    return [*lines, f"help: {finding.help}"] if finding.help else lines


def paragraph(finding: Finding) -> str:
    """All that a finding says, for formats that give its place apart."""
    quote = [f'"{finding.quote}"'] if finding.quote else []
    return "\n".join([finding.message, *quote, *details(finding)])


def _listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)
