"""GitLab's Code Quality report."""

from __future__ import annotations

from claimlint.model.report import Report, worst_first
from claimlint.model.results import Finding
from claimlint.outputs import places, wording
from claimlint.outputs.json import dumps

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def render(report: Report) -> str:
    root = places.repository_root()
    return dumps(
        [
            {
                "description": _description(finding),
                "check_name": finding.rule,
                "fingerprint": finding.fingerprint,
                "severity": _SEVERITIES[finding.level],
                "location": {"path": places.from_root(finding.path, root), "lines": {"begin": finding.line}},
            }
            for finding in worst_first(report.findings)
        ]
    )


def _description(finding: Finding) -> str:
    """GitLab shows this one line and nothing else, so it holds the evidence too."""
    claim = finding.message + (f': "{finding.quote}"' if finding.quote else "")
    return " — ".join([claim + " (settled later)" * bool(finding.settled), *wording.proof(finding)])
