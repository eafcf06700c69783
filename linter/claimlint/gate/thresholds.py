"""When findings fail a run."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from claimlint.model.report import LEVELS, Report
from claimlint.model.results import Finding
from claimlint.support.errors import ClaimlintError

_COUNT_OR_SHARE = r"[1-9][0-9]{0,9}|(100|[0-9]{1,2}(\.[0-9]{1,9})?)%"


def checked(threshold: str) -> str:
    """`threshold`, if it is one. Raises ClaimlintError otherwise."""
    if threshold in (*LEVELS, "never") or re.fullmatch(_COUNT_OR_SHARE, threshold):
        return threshold
    raise ClaimlintError(
        f"{threshold!r} is no threshold: give error, warning, note, never, a count such as 3, "
        "or a share such as 5%"
    )


def failing(report: Report, thresholds: Iterable[str], *, allow_settled: bool) -> list[Finding]:
    """The findings that count toward a threshold that the report reaches."""
    findings = [finding for finding in report.findings if not is_excused(finding, allow_settled)]
    levels = [finding.level for finding in findings]
    judged = sum(claim.verdict != "unknown" for claim in report.judgements)
    reached = [one if one in LEVELS else "warning" for one in thresholds if _reaches(one, levels, judged)]
    return [finding for finding in findings if any(_is_at_least(finding.level, one) for one in reached)]


def is_excused(finding: Finding, allow_settled: bool) -> bool:
    """Whether a finding is shown, but counts toward no threshold."""
    return finding.replaced or (allow_settled and bool(finding.settled))


def _reaches(threshold: str, levels: Sequence[str], judged: int) -> bool:
    if threshold == "never":
        return False
    if threshold in LEVELS:
        return any(_is_at_least(level, threshold) for level in levels)
    serious = sum(_is_at_least(level, "warning") for level in levels)
    if threshold.endswith("%"):
        whole, _, decimals = threshold[:-1].partition(".")  # in integers, so that 7 of 100 is exactly 7%
        return serious > 0 and serious * 100 * 10 ** len(decimals) >= int(whole + decimals) * judged
    return serious >= int(threshold)


def _is_at_least(level: str, least: str) -> bool:
    return LEVELS.index(level) <= LEVELS.index(least)
