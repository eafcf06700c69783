"""When findings fail a run."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from claimlint.model.report import LEVELS, Report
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


def fails(report: Report, thresholds: Iterable[str], *, allow_settled: bool = False) -> bool:
    """Whether the report reaches any of the thresholds."""
    levels = [finding.level for finding in report.findings if not (allow_settled and finding.settled)]
    judged = sum(claim.verdict != "unknown" for claim in report.judgements)
    return any(_reaches(threshold, levels, judged) for threshold in thresholds)


def _reaches(threshold: str, levels: Sequence[str], judged: int) -> bool:
    if threshold == "never":
        return False
    if threshold in LEVELS:
        return any(LEVELS.index(level) <= LEVELS.index(threshold) for level in levels)
    serious = sum(level != "note" for level in levels)
    if threshold.endswith("%"):
        whole, _, decimals = threshold[:-1].partition(".")  # in integers, so that 7 of 100 is exactly 7%
        return serious > 0 and serious * 100 * 10 ** len(decimals) >= int(whole + decimals) * judged
    return serious >= int(threshold)
