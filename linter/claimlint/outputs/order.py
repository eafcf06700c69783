"""The order of findings for someone who reads their own history."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from claimlint.model.report import worst_first
from claimlint.model.results import Finding
from claimlint.stats.groups import local_time


def worst_and_newest_first(findings: Sequence[Finding]) -> list[Finding]:
    """Undated findings come last among those that are as bad."""
    return worst_first(sorted(findings, key=_seconds, reverse=True))


def _seconds(finding: Finding) -> float:
    moment = local_time(finding.time)
    return moment.timestamp() if moment else -inf
