"""GitLab's Code Quality report."""

from __future__ import annotations

from claimlint.model.report import Report, worst_first
from claimlint.outputs import places
from claimlint.outputs.json import dumps

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def render(report: Report) -> str:
    root = places.repository_root()
    return dumps(
        [
            {
                "description": finding.message
                + (f': "{finding.quote}"' if finding.quote else "")
                + (" (settled later)" if finding.settled else ""),
                "check_name": finding.rule,
                "fingerprint": finding.fingerprint,
                "severity": _SEVERITIES[finding.level],
                "location": {"path": places.from_root(finding.path, root), "lines": {"begin": finding.line}},
            }
            for finding in worst_first(report.findings)
        ]
    )
