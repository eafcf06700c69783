"""The rate of unbacked claims before the hook was installed, against the rate since."""

from __future__ import annotations

from collections.abc import Container, Sequence
from datetime import datetime
from math import ceil
from typing import Literal, NamedTuple

from claimlint.model.results import Judgement
from claimlint.stats.groups import local_time
from claimlint.stats.rates import Rate, p_value, sample_needed
from claimlint.stats.tally import Tally

_SIGNIFICANT = 0.05
_FEWEST_EXPECTED = 5  # in any cell of the table; with fewer, the test's normal curve does not fit


class Comparison(NamedTuple):
    date: datetime
    before: Rate
    after: Rate
    left_out: int = 0  # claims in answers that the hook sent back

    @classmethod
    def of(cls, claims: Sequence[Judgement], date: datetime, replaced: Container[str] = ()) -> Comparison:
        """Split the claims at `date`. Undated ones, and those that `replaced` lists, are left out."""
        final = [claim for claim in claims if claim.fingerprint not in replaced]
        dated = [(time, claim) for claim in final if (time := local_time(claim.time))]
        before = Tally.of(claim for time, claim in dated if time < date)
        after = Tally.of(claim for time, claim in dated if time >= date)
        return cls(date, before.unbacked, after.unbacked, len(claims) - len(final))

    @property
    def outcome(self) -> Literal["fell", "rose", "unchanged", "too-few"]:
        if self.p_value is not None and self.p_value < _SIGNIFICANT:
            return "fell" if self.after.share < self.before.share else "rose"
        return "unchanged" if self.needed and not any(self.missing) else "too-few"

    @property
    def p_value(self) -> float | None:
        """None when there are too few claims for the test to hold."""
        fewest = self._fewest_to_test()
        if fewest and min(self.before.total, self.after.total) >= fewest:
            return p_value(self.before, self.after)
        return None

    @property
    def needed(self) -> int | None:
        """The judged claims on each side that would show a halving. None when there is no rate to halve."""
        if not self.before.hits:
            return None
        if_independent = sample_needed(self.before.share, self.before.share / 2)
        inflation = max(rate.total / rate.effective_total for rate in (self.before, self.after) if rate.total)
        return max(round(if_independent * inflation), self._fewest_to_test())

    @property
    def missing(self) -> tuple[int, int]:
        """How many of those are lacking, before and after."""
        needed = self.needed or 0
        return max(0, needed - self.before.total), max(0, needed - self.after.total)

    def _fewest_to_test(self) -> int:
        """0 when all claims had the same fate, so that there is nothing to test."""
        hits, total = self.before.hits + self.after.hits, self.before.total + self.after.total
        rarer = min(hits, total - hits)
        return ceil(_FEWEST_EXPECTED * total / rarer) if rarer else 0
