"""Findings as a compiler would show them. The caller strips the colour where it is not wanted."""

from __future__ import annotations

from collections.abc import Sequence

from click import style

from claimlint.model.report import Report
from claimlint.model.results import Finding
from claimlint.outputs import wording

COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}


def render(report: Report) -> str:
    return "\n".join([*map(finding_block, report.findings), summary(report)])


def summary(report: Report) -> str:
    lines = [style(wording.headline(report), bold=True), *wording.remarks(report)]
    return "".join(f"{line}\n" for line in lines)


def finding_block(finding: Finding) -> str:
    label = style(f"{finding.level}[{finding.rule}]", fg=COLOURS[finding.level], bold=True)
    return block(
        label, finding.message, f"{finding.path}:{finding.line}", finding.quote, wording.details(finding)
    )


def block(label: str, message: str, place: str, quote: str, details: Sequence[str]) -> str:
    """Every line starts with words of our own, so that log text cannot pose as anything else."""
    lines = [label + style(f": {message}", bold=True) if message else label, f"  {_margin('-->')} {place}"]
    if quote:
        lines.append(f'   {_margin("|")} "{quote}"')
    lines += [f"   {_margin('=')} {detail}" for detail in details]
    return "".join(f"{line}\n" for line in lines)


def _margin(mark: str) -> str:
    return style(mark, fg="blue", bold=True)
