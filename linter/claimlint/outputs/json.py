"""The whole report as JSON. Fields are named one by one here, because scripts rely on them."""

from __future__ import annotations

import json
from typing import Any

from claimlint import __version__
from claimlint.model.report import Report
from claimlint.model.results import Finding, Judgement
from claimlint.support.records import Record

SHOWS_CLAIMS = True
VERSION = 1

_FILE = "path kind format agent session project branch limit turns skipped_lines"
_FINDING = (
    "rule level message help path line quote rerun settled replaced turn time model project"
    " fingerprint properties session"
)
_CLAIM = "kind verdict reason doubt turn path line place quote number time model fingerprint session"
_SESSION = "id format agent project turns"
_EVIDENCE = "kind line file subject result note excerpt"
_ENTRY = "path rule fingerprint quote reason"


def render(report: Report) -> str:
    document = {
        "version": VERSION,
        "claimlint": __version__,
        "counts": report.counts,
        "skipped": _fields(report, "repeated old baselined"),
        "findings": [
            _with_evidence(finding, _FINDING)
            | {"settled_by": finding.settled_by and _fields(finding.settled_by, _EVIDENCE)}
            for finding in report.findings
        ],
        "claims": [
            _with_evidence(claim, _CLAIM) | {"finding": claim.finding and claim.finding.fingerprint}
            for claim in report.judgements
        ],
        "files": [
            _fields(file, _FILE) | {"sessions": [_fields(session, _SESSION) for session in file.sessions]}
            for file in report.files
        ],
        "stale_baseline": [_fields(entry, _ENTRY) for entry in report.stale_baseline],
        "accepted": [_fields(entry, _ENTRY) for entry in report.accepted],
        "added_to_baseline": [_fields(entry, _ENTRY) for entry in report.added_to_baseline],
        "errors": report.errors,
        "warnings": report.warnings,
    }
    return dumps(document)


def dumps(document: object) -> str:
    """JSON as all of claimlint's outputs lay it out."""
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _fields(record: Record, names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names.split()}


def _with_evidence(result: Finding | Judgement, names: str) -> dict[str, Any]:
    return _fields(result, names) | {
        "evidence": [_fields(evidence, _EVIDENCE) for evidence in result.evidence]
    }
