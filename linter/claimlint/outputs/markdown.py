"""Markdown, for a job summary or a comment."""

from __future__ import annotations

import re

from claimlint.model.report import Report, worst_first
from claimlint.model.results import Finding
from claimlint.outputs import wording

MAX_BYTES = 900_000  # GitHub refuses a job summary over 1 MiB
MAX_PROBLEMS = 20


def render(report: Report) -> str:
    parts = ["## claimlint", f"**{wording.headline(report)}**", *wording.remarks(report)]
    problems = [f"- Error: {_code(error)}" for error in report.errors]
    problems += [f"- Warning: {_code(caution)}" for caution in wording.cautions(report)]
    if problems:
        more = [f"- And {len(problems) - MAX_PROBLEMS:,} more."] if len(problems) > MAX_PROBLEMS else []
        parts.append("\n".join(problems[:MAX_PROBLEMS] + more))
    findings = worst_first(report.findings)
    room = MAX_BYTES
    for shown, finding in enumerate(findings):
        section = _section(finding)
        room -= len(section.encode())
        if room < 0:
            parts.append(f"Left out the {wording.count(len(findings) - shown, 'least serious finding')}.")
            break
        parts.append(section)
    return "\n\n".join(parts) + "\n"


def _section(finding: Finding) -> str:
    body = fenced(f"{finding.level}: {wording.paragraph(finding)}")
    return f"### {finding.rule} in {_code(f'{finding.path}:{finding.line}')}\n\n{body}"


def fenced(text: str) -> str:
    """Log text stays inside code, the one place where GitHub makes no link, image, mention or HTML of it."""
    fence = _fence(text, 3)
    return f"{fence}text\n{text}\n{fence}"


def _code(text: str) -> str:
    fence = _fence(text, 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
