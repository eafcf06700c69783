"""The list of findings, as the data from which cards.js draws it."""

from __future__ import annotations

import json
from typing import Any

from markupsafe import Markup

from claimlint.model.report import Report
from claimlint.model.results import Evidence, FileReport, Finding, Judgement
from claimlint.outputs import wording
from claimlint.outputs.html.filters import Filters
from claimlint.outputs.html.markup import tag
from claimlint.outputs.order import worst_and_newest_first
from claimlint.stats.groups import local_time

_KEY = "● evidence\u2003○ other recent step"
_PLACES = {
    "closing": "closing message",
    "mid-turn": "said between tool calls",
    "commit-message": "commit message",
    "pull-request": "pull request",
    "comment": "comment",
    "memory": "written to memory",
}


class FindingList:
    """`safe` is `report` after redaction, which keeps of a claim only its verdict."""

    def __init__(self, report: Report, safe: Report) -> None:
        self._claims = {claim.finding.fingerprint: claim for claim in report.judgements if claim.finding}
        files = {finding.fingerprint: file for file in safe.files for finding in file.findings}
        self.findings = worst_and_newest_first(safe.findings)
        self.filters = Filters(
            [
                _filter_values(finding, files[finding.fingerprint], self._claims.get(finding.fingerprint))
                for finding in self.findings
            ]
        )

    def section(self) -> str:
        if not self.findings:
            return ""
        rows = [
            _card(finding, self._claims.get(finding.fingerprint)) | {"values": values}
            for finding, values in zip(self.findings, self.filters.values, strict=True)
        ]
        # Without `<`, no text can end the script element or open a comment in it.
        data = json.dumps(rows, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        status = tag(
            "div.status",
            tag("p.hint", role="status"),
            tag("a.clear", "Clear the filters", href="#findings", hidden=""),
            tag("p.hint.key", _KEY),
        )
        return tag(
            "section",
            tag("h2", "Findings"),
            tag("div.controls", self.filters.form(), status),
            tag("noscript", "The list of findings needs JavaScript."),
            tag("div.list"),
            tag("button.more", type="button", hidden=""),
            tag("script", Markup(data), type="application/json"),
            id="findings",
            tabindex=-1,
        )


def _filter_values(finding: Finding, file: FileReport, claim: Judgement | None) -> dict[str, str]:
    """Under the names of `stats --by`, so that a row of any table can link to its findings."""
    time = local_time(finding.time)
    return {
        "rule": finding.rule,
        "level": finding.level,
        "settled": "yes" if finding.settled else "no",
        "project": finding.project,
        "model": finding.model,
        "week": time.strftime("%G-W%V") if time else "",
        "day": wording.day(finding.time),
        "agent": file.agent,
        "kind": claim.kind if claim else "",
        "log": finding.path,
    }


def _card(finding: Finding, claim: Judgement | None) -> dict[str, Any]:
    said = [wording.day(finding.time), finding.project, finding.model, claim and _PLACES.get(claim.place)]
    return {
        "id": finding.fingerprint,
        "rule": finding.rule,
        "level": finding.level,
        "message": finding.message,
        "said": list(filter(None, said)),
        "place": f"{finding.path}:{finding.line}",
        "help": finding.help,
        "settled": wording.settlement(finding),
        "steps": _steps(finding) if claim or finding.evidence else _line_of_file(finding),
    }


def _line_of_file(finding: Finding) -> list[dict[str, Any]]:
    """For a finding on a file's own text, such as a dead link. One on the whole file quotes nothing."""
    line = {"kind": "text", "line": finding.line, "subject": finding.quote, "role": "decisive"}
    return [line] if finding.quote else []


def _steps(finding: Finding) -> list[dict[str, Any]]:
    """The timeline, with the claim in its place, and at its end whatever settled the finding."""
    before: list[dict[str, Any]] = []
    after: list[dict[str, Any]] = []
    for step in finding.timeline or finding.evidence:
        is_later = step.line > finding.line and not step.file
        (after if is_later else before).append(_step(step, "decisive" if step in finding.evidence else ""))
    if finding.settled_by:
        after.append(_step(finding.settled_by, "settling"))
    return [*before, {"kind": "claim", "line": finding.line, "subject": finding.quote}, *after]


def _step(step: Evidence, role: str) -> dict[str, Any]:
    kind = {"change": "edit", "prompt": "user", "text": "agent"}.get(step.kind, step.kind)
    return {name: value for name, value in {**vars(step), "kind": kind, "role": role}.items() if value != ""}
