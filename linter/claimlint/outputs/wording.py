"""Phrases that several formats share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from claimlint.model.report import LEVELS, VERDICTS, Report
from claimlint.model.results import Evidence, Finding
from claimlint.stats.groups import local_time

_PUBLISHED = {
    "commit-message": "in a commit message",
    "pull-request": "in a pull request",
    "comment": "in a comment",
}
_SETTLED = {
    "verified": "the check passed later",
    "retracted": "the agent took this back later",
}


def count(number: int, noun: str) -> str:
    """As in: 1 log, 1,200 logs."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def headline(report: Report) -> str:
    """As in: 1 error in 1 log. 4 claims: 2 supported, 1 contradicted, 1 unknown."""
    counts = report.counts
    if not report.files:
        return no_log(report)
    found = by_level(report.findings) or "No findings"
    files = {"log": counts["logs"], "memory file": counts["memory_files"]}
    files["message"] = sum(file.kind == "message" for file in report.files)
    checked = _listed([count(number, noun) for noun, number in files.items() if number])
    verdicts = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in VERDICTS if counts[verdict])
    claims = f"{count(counts['claims'], 'claim')}: {verdicts}" if verdicts else "No claims"
    return f"{found} in {checked}. {claims}."


def by_level(findings: Sequence[Finding]) -> str:
    """As in: 1 error and 2 warnings."""
    levels: Counter[str] = Counter(finding.level for finding in findings)
    return _listed([count(levels[level], level) for level in LEVELS if levels[level]])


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
        sentences.append(f"Settled later: {count(settled, 'finding')}.")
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
    if evidence.note:
        text += f" ({evidence.note})"
    return f"{text}: `{evidence.excerpt}`" if evidence.excerpt else text


def evidence_line(evidence: Evidence) -> str:
    return f"{place(evidence)}: {shown(evidence)}"


def day(time: str) -> str:
    """The date of a log's time in this machine's zone, as in 2026-03-02. Empty if it is no time."""
    moment = local_time(time)
    return moment.date().isoformat() if moment else ""


def origin(finding: Finding) -> list[str]:
    """As in: said on 2026-03-02 in /srv/shop by some-model. No line if the log tells none of these."""
    parts = {"on": day(finding.time), "in": finding.project, "by": finding.model}
    known = " ".join(f"{word} {part}" for word, part in parts.items() if part)
    known = f"{_PUBLISHED.get(finding.place, '')} {known}".strip()
    return [f"said {known}"] if known else []


def session(finding: Finding) -> str:
    """As in: /srv/shop, 2026-03-02. Where the project is not known, the log's path stands in for it."""
    return ", ".join(filter(None, [finding.project or finding.path, day(finding.time)]))


def settlement(finding: Finding) -> str:
    """How the finding was settled. Empty if it was not."""
    how = _SETTLED.get(finding.settled, "")
    return f"the hook sent this answer back and {how}, so it fails no gate" if finding.replaced else how


def proof(finding: Finding) -> list[str]:
    """What a reader needs to judge a finding: when it was said, its evidence, and what settled it."""
    lines = [*origin(finding), *map(evidence_line, finding.evidence)]
    if how := settlement(finding):
        lines.append(f"settled: {how}")
    if finding.settled_by:
        lines.append(f"settled by {evidence_line(finding.settled_by)}")
    return lines


def details(finding: Finding) -> list[str]:
    """The lines that follow a finding's message and quote."""
    return [*proof(finding), f"help: {finding.help}"] if finding.help else proof(finding)


def paragraph(finding: Finding) -> str:
    """All that a finding says, for formats that give its place apart."""
    quote = [f'"{finding.quote}"'] if finding.quote else []
    return "\n".join([finding.message, *quote, *details(finding)])


def _listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)
