"""A copy of a report that is safe to show."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from claimlint.model.report import Report
from claimlint.model.results import Evidence, FileReport, Finding, Judgement
from claimlint.support.masking import printable

MAX_TEXT = 400
MAX_PATH = 4096
MAX_EVIDENCE = 20


def redacted(report: Report, *, quotes: bool = True, claims: bool = True, timelines: bool = False) -> Report:
    """The report with each text on one line, masked and bounded.

    Without `quotes`, no text from a log is left at all. Without `claims`, judgements are only fit to count.
    Without `timelines`, findings have none.
    """
    redactor = _Redactor(report.rules, quotes, timelines)
    judgement = redactor.judgement if claims else _verdict_only
    return report.replace(
        files=[
            redactor.file(file).replace(judgements=[judgement(claim) for claim in file.judgements])
            for file in report.files
        ],
        errors=[printable(error) for error in report.errors],
        warnings=[printable(warning) for warning in report.warnings],
        stale_baseline=[
            entry.replace(
                path=_path(entry.path),
                rule=_text(entry.rule),
                fingerprint=_text(entry.fingerprint),
                quote=redactor.text(entry.quote),
            )
            for entry in report.stale_baseline
        ],
    )


def _verdict_only(claim: Judgement) -> Judgement:
    return claim.replace(reason="", path="", quote="", time="", model="", evidence=(), finding=None)


@lru_cache(maxsize=4096)
def _text(text: str) -> str:
    return printable(text, MAX_TEXT)


@lru_cache(maxsize=4096)
def _path(path: str) -> str:
    # Runs of spaces are kept, or the path would name another file.
    return printable(path, MAX_PATH, lines=True).replace("\n", " ")


class _Redactor:
    def __init__(self, rules: Mapping[str, Mapping[str, Any]], quotes: bool, timelines: bool) -> None:
        self.rules = rules
        self.quotes = quotes
        self.timelines = timelines

    def text(self, text: str) -> str:
        return _text(text) if text and self.quotes else ""

    def file(self, file: FileReport) -> FileReport:
        return file.replace(
            path=_path(file.path),
            session=self.text(file.session),
            project=self.text(file.project),
            branch=self.text(file.branch),
            findings=[self.finding(finding) for finding in file.findings],
        )

    def finding(self, finding: Finding) -> Finding:
        rule = self.rules.get(finding.rule, {})
        properties = finding.properties if self.quotes else None
        timeline = finding.timeline[-MAX_EVIDENCE:] if self.timelines else ()
        return finding.replace(
            message=self.text(finding.message) or _text(rule.get("summary", finding.rule)),
            help=_text(finding.help if self.quotes else rule.get("advice", "")),
            path=_path(finding.path),
            quote=self.text(finding.quote),
            rerun=self.text(finding.rerun),
            evidence=[self.evidence(evidence) for evidence in finding.evidence[-MAX_EVIDENCE:]],
            timeline=[self.evidence(step) for step in timeline],
            properties={key: _text(value) for key, value in (properties or {}).items()},
        )

    def judgement(self, claim: Judgement) -> Judgement:
        return claim.replace(
            reason=self.text(claim.reason),
            path=_path(claim.path),
            quote=self.text(claim.quote),
            time=self.text(claim.time),
            model=self.text(claim.model),
            evidence=[self.evidence(evidence) for evidence in claim.evidence[-MAX_EVIDENCE:]],
            finding=claim.finding and self.finding(claim.finding),
        )

    def evidence(self, evidence: Evidence) -> Evidence:
        return evidence.replace(
            file=_path(evidence.file),
            subject=self.text(evidence.subject),
            result=self.text(evidence.result),
            note=self.text(evidence.note),
        )
