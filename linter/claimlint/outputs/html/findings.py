"""The list of findings: its filters, and the data from which findings.js draws it."""

from __future__ import annotations

import json
from collections import Counter
from typing import Any

from claimlint.model.report import LEVELS, Report, worst_first
from claimlint.model.results import Finding
from claimlint.outputs import wording
from claimlint.outputs.html.markup import Markup, tag

_KEY = "● evidence\u2003○ other recent step"


def section(report: Report) -> str:
    """Give it the report after redaction."""
    if not report.findings:
        return ""
    rows = [_row(finding) for finding in worst_first(report.findings)]
    # Without `<`, no text can end the script element or open a comment in it.
    data = json.dumps(rows, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    search = tag("input", type="search", name="text", placeholder="A word, a command, a file")
    return tag(
        "section",
        tag("div.heading", tag("h2", "Findings"), tag("p.hint", role="status"), tag("p.hint.key", _KEY)),
        tag(
            "form.filters",
            tag("label", "Search", search),
            *(_choice(field, rows) for field in ("rule", "level", "project")),
            role="search",
            autocomplete="off",
        ),
        tag("noscript", "The list of findings needs JavaScript."),
        tag("div.list"),
        tag("button.more", type="button", hidden=""),
        tag("script", Markup(data), type="application/json"),
        id="findings",
    )


def _choice(field: str, rows: list[dict[str, Any]]) -> str:
    counts = Counter(row[field] for row in rows if row[field])
    values = sorted(counts, key=LEVELS.index) if field == "level" else sorted(counts)
    options = [tag("option", f"{value} ({counts[value]:,})", value=value) for value in values]
    select = tag("select", tag("option", "All", value=""), *options, name=field)
    return tag("label", field.capitalize(), select) if options else ""


def _row(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "level": finding.level,
        "project": finding.project,
        "day": wording.day(finding.time),
        "model": finding.model,
        "message": finding.message,
        "place": f"{finding.path}:{finding.line}",
        "help": finding.help,
        "settled": wording.settlement(finding),
        "steps": _steps(finding),
    }


def _steps(finding: Finding) -> list[dict[str, Any]]:
    """The timeline, with the claim in its place."""
    before: list[dict[str, Any]] = []
    after: list[dict[str, Any]] = []
    for step in [*(finding.timeline or finding.evidence), *filter(None, [finding.settled_by])]:
        (after if step.line > finding.line and not step.file else before).append(
            {
                "kind": "edit" if step.kind == "change" else step.kind,
                "line": step.line,
                "file": step.file,
                "subject": step.subject,
                "result": step.result,
                "note": step.note,
                "excerpt": step.excerpt,
                "decisive": step in finding.evidence,
            }
        )
    return [*before, {"kind": "claim", "line": finding.line, "subject": finding.quote}, *after]
