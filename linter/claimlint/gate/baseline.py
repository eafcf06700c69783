"""Baselines: findings that a team has seen, and that should no longer fail a run."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence

from claimlint.model.report import BaselineEntry, Report
from claimlint.model.results import FileReport
from claimlint.outputs.redaction import redacted
from claimlint.support.errors import ClaimlintError
from claimlint.support.text import read_text

VERSION = 1
_REQUIRED = ("path", "rule", "fingerprint")


def baseline_text(report: Report, *, quotes: bool = True) -> str:
    """A baseline of the report's findings: sorted, one to a line and without line numbers, to diff well."""
    findings = redacted(report, quotes=quotes, claims=False).findings
    rows = sorted((f.path.replace(os.sep, "/"), f.rule, f.fingerprint, f.quote) for f in findings)
    entries = [
        {key: value for key, value in zip((*_REQUIRED, "quote"), row, strict=True) if value} for row in rows
    ]
    lines = ",".join(f"\n    {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
    return f'{{\n  "version": {VERSION},\n  "findings": [{lines}\n  ]\n}}\n'


def read_baseline(path: str) -> list[BaselineEntry]:
    return parse_baseline(read_text(path), path)


def parse_baseline(text: str, name: str) -> list[BaselineEntry]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ClaimlintError(f"{name}: not a baseline, since it is not JSON: {error}") from error
    if not isinstance(document, dict) or not isinstance(document.get("findings"), list):
        raise ClaimlintError(f"{name}: not a baseline, since it has no list of `findings`")
    if (version := document.get("version")) != VERSION:
        raise ClaimlintError(
            f"{name}: baseline version {version!r}, but this claimlint reads version {VERSION}"
        )
    entries = []
    for number, entry in enumerate(document["findings"], 1):
        if not isinstance(entry, dict) or not all(isinstance(entry.get(key), str) for key in _REQUIRED):
            raise ClaimlintError(f"{name}: entry {number} needs a string for each of {', '.join(_REQUIRED)}")
        entries.append(
            BaselineEntry(**{key: entry[key] for key in _REQUIRED}, quote=str(entry.get("quote", "")))
        )
    return entries


def without_baseline(
    report: Report, entries: Sequence[BaselineEntry], covers: Callable[[str], bool]
) -> Report:
    """The report less the accepted findings. Their claims still count.

    An unmatched entry is stale only when the run `covers` its path: another run may be the one to match it.
    """
    if not entries:
        return report
    accepted = {entry.fingerprint for entry in entries}
    found = {finding.fingerprint for finding in report.findings}
    return report.replace(
        files=[_without(file, accepted) for file in report.files],
        baselined=len(accepted & found),
        stale_baseline=[entry for entry in entries if entry.fingerprint not in found and covers(entry.path)],
    )


def _without(file: FileReport, accepted: set[str]) -> FileReport:
    return file.replace(
        findings=[finding for finding in file.findings if finding.fingerprint not in accepted],
        judgements=[
            claim.replace(finding=None) if claim.finding and claim.finding.fingerprint in accepted else claim
            for claim in file.judgements
        ],
    )
